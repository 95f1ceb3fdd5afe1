#!/usr/bin/env python3
"""Compares the times that `magma-tune --model CARD --verbose` predicted with that card's own."""

import argparse
import math
import re
import statistics
from collections import defaultdict
from pathlib import Path

Times = dict[tuple[str, str], float]
"""Milliseconds by problem and choice."""

TOLERANCE = 0.1

TRIAL = re.compile(
    r"^(?P<problem>.+), (?P<choice>\S+): (?P<measured>\S+) ms(, modelled (?P<modelled>\S+))?$",
    re.MULTILINE,
)


def read(log: Path, column: str) -> Times:
    """The least of each trial's times in that column."""
    times: Times = {}
    for line in TRIAL.finditer(log.read_text(encoding="utf-8")):
        trial = line["problem"], line["choice"]
        times[trial] = min(times.get(trial, math.inf), float(line[column]))
    return times


def summary(predicted: Times, actual: Times) -> str:
    """The error in time, and what it costs to take the choice that is predicted to be best."""
    trials = sorted(predicted.keys() & actual.keys())
    errors = [abs(predicted[trial] / actual[trial] - 1) for trial in trials]
    by_problem = defaultdict(list)
    for trial in trials:
        by_problem[trial[0]].append(trial)
    losses = [
        actual[min(rivals, key=predicted.__getitem__)] / min(actual[trial] for trial in rivals) - 1
        for rivals in by_problem.values()
        if len(rivals) > 1
    ]
    return (
        f"error of {len(errors)} times: median {statistics.median(errors):.1%}, "
        f"9th decile {statistics.quantiles(errors, n=10)[-1]:.1%}; "
        f"{sum(loss <= TOLERANCE for loss in losses)} of {len(losses)} choices "
        f"within {TOLERANCE:.0%} of the best"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("predicted", type=Path, help="the output with --model, on an H100")
    parser.add_argument("actual", type=Path, help="the output without it, on the other card")
    logs = parser.parse_args()
    actual = read(logs.actual, "measured")
    print("modelled:   ", summary(read(logs.predicted, "modelled"), actual))
    print("uncorrected:", summary(read(logs.predicted, "measured"), actual))


if __name__ == "__main__":
    main()
