"""Runs compute-sanitizer's tools on every kernel, and names the kernels that they did not reach.

A survey, without a tool, finds which kernels each unit test launches. Each tool then runs the
cheapest tests that launch them all, and some random cases. The status is 0 if nothing failed and
every tool saw every kernel.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

# initcheck has to see the vendor's kernels write, and lets tests copy padding back.
ONLY_OURS = ["--kernel-name", "kns=tephra"]
TOOLS: dict[str, list[str]] = {
    "racecheck": ONLY_OURS,
    "memcheck": [],
    "initcheck": ["--check-api-memory-access", "no"],
    "synccheck": [*ONLY_OURS, "--num-cuda-barriers", "64"],
}
# Some tests make an allocation fail.
COMMON = ["--report-api-errors", "no", "--error-exitcode", "1", "--print-limit", "20"]

# These hold up a stream, start processes, count memory or fill the card.
UNSUITABLE = "Cuda*:*OnGpu.*:Process.*:Memory.*:AtScale.*:*Past*"

# About what a tool adds to a test, in milliseconds.
MS_PER_LAUNCH = 0.3
MS_PER_THREAD = 0.001


class Test(NamedTuple):
    cost: float
    kernels: frozenset[str]


@dataclass
class Log:
    """What a program printed with libtephra_launches preloaded."""

    path: Path
    status: int
    kernels: dict[str, str] = field(default_factory=dict)  # By address.
    passed: dict[str, Test] = field(default_factory=dict)
    launched: set[str] = field(default_factory=set)  # In tests that passed, or outside any.

    def __post_init__(self) -> None:
        cost, current = 0.0, set[str]()
        with self.path.open(errors="replace") as lines:
            for line in lines:
                if found := re.match(r"launch (0x\w+) (\d+)$", line):
                    current.add(self.kernels[found[1]])
                    cost += MS_PER_LAUNCH + MS_PER_THREAD * int(found[2])
                elif found := re.match(r"kernel (0x\w+) (\w+)$", line):
                    self.kernels[found[1]] = found[2]
                elif line.startswith("[ RUN "):
                    cost, current = 0.0, set()
                elif found := re.match(r"\[ +OK \] (\S+) \((\d+) ms", line):
                    self.passed[found[1]] = Test(cost + int(found[2]) + 1, frozenset(current))
                    self.launched |= current
        if self.status == 0:
            self.launched |= current


class Runner:
    """Runs the build's programs, with a log for each, until the time is up."""

    def __init__(self, build: Path, logs: Path, seconds: float) -> None:
        self.build, self.logs = build.resolve(), logs
        self.deadline = time.monotonic() + seconds
        logs.mkdir(parents=True, exist_ok=True)

    def run(self, name: str, tool: list[str], program: str, flags: list[str], **more: str) -> Log:
        left = max(self.deadline - time.monotonic(), 0.001)
        settings = {"MAGMA_BACKEND": "cuda", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        settings["LD_PRELOAD"] = str(self.build / "lib/libtephra_launches.so")
        path = self.logs / f"{name}.log"
        with path.open("w") as output:
            done = subprocess.run(
                ["timeout", "-sKILL", f"{left:.3f}", *tool, self.build / "bin" / program, *flags],
                env={**os.environ, **settings, **more},
                stdout=output,
                stderr=output,
                check=False,
            )
        return Log(path, done.returncode)


def survey(runner: Runner, jobs: int) -> dict[str, Test]:
    def shard(index: int) -> Log:
        share = {"GTEST_TOTAL_SHARDS": str(jobs), "GTEST_SHARD_INDEX": str(index)}
        flags = [f"--gtest_filter=-{UNSUITABLE}"]
        return runner.run(f"survey-{index}", [], "tephra_tests", flags, **share)

    with ThreadPoolExecutor(jobs) as pool:
        logs = list(pool.map(shard, range(jobs)))
    report_failures(logs)
    return {name: test for log in logs for name, test in log.passed.items() if test.kernels}


def cover(tests: dict[str, Test]) -> list[str]:
    """Takes the test with the most new kernels for its cost, until none has any."""
    left = {kernel for test in tests.values() for kernel in test.kernels}
    chosen = []
    while left:
        chosen.append(max(tests, key=lambda t: len(tests[t].kernels & left) / tests[t].cost))
        left -= tests[chosen[-1]].kernels
    return chosen


def deal(names: list[str], tests: dict[str, Test], hands: int) -> list[list[str]]:
    """Divides the tests into shards of about equal cost."""
    shards: list[list[str]] = [[] for _ in range(hands)]
    for name in sorted(names, key=lambda name: -tests[name].cost):
        min(shards, key=lambda shard: sum(tests[t].cost for t in shard)).append(name)
    return [shard for shard in shards if shard]


def report_failures(logs: list[Log]) -> bool:
    for log in logs:
        if log.status != 0:
            print(f"{log.path}: {'out of time' if log.status < 0 else f'status {log.status}'}")
    return any(log.status != 0 for log in logs)


def report(tool: str, logs: list[Log]) -> bool:
    """Prints what the tool found and what it missed, and returns whether all is well."""
    failed = report_failures(logs)
    # The probe is only asked which code was loaded.
    kernels = {name for log in logs for name in log.kernels.values() if "probe" not in name}
    missed = sorted(kernels.difference(*(log.launched for log in logs)))
    tests = sum(len(log.passed) for log in logs)
    print(
        f"{tool}: {'FAILED' if failed else 'clean'}; "
        f"{len(kernels) - len(missed)} of {len(kernels)} kernels launched, in {tests} tests"
    )
    names = subprocess.check_output(["c++filt", "-p"], input="\n".join(missed), text=True)
    for name in names.splitlines():
        print("  not launched:", re.sub(r"tephra::|\(anonymous namespace\)::", "", name))
    return bool(kernels) and not failed and not missed


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder with the target `tests` built")
    parser.add_argument("--tools", nargs="*", choices=TOOLS, default=list(TOOLS))
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes at once")
    parser.add_argument("--cases", type=int, default=1000, help="random cases for each tool")
    parser.add_argument("--seconds", type=float, default=3600, help="when to give up")
    parser.add_argument("--logs", type=Path, help="their folder (BUILD/sanitize)")
    parser.add_argument("--survey", type=Path, help="a survey.json from an earlier run's logs")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    logs = arguments.logs or arguments.build / "sanitize"
    runner = Runner(arguments.build, logs, arguments.seconds)
    if arguments.survey:
        saved = json.loads(arguments.survey.read_text())
        tests = {name: Test(cost, frozenset(kernels)) for name, (cost, kernels) in saved.items()}
    else:
        tests = survey(runner, arguments.jobs)
        (logs / "survey.json").write_text(json.dumps(tests, default=sorted))

    shards = deal(cover(tests), tests, max(arguments.jobs // max(len(arguments.tools), 1), 1))
    work = [("tephra_tests", ["--gtest_filter=" + ":".join(shard)]) for shard in shards]
    if arguments.cases > 0:
        work.append(("tephra_stress", ["--cases", str(arguments.cases), "--largest", "80"]))

    with ThreadPoolExecutor(arguments.jobs) as pool:
        runs: dict[str, list[Future[Log]]] = {tool: [] for tool in arguments.tools}
        for index, (program, flags) in enumerate(work):
            for tool, started in runs.items():
                command = ["compute-sanitizer", "--tool", tool, *TOOLS[tool], *COMMON]
                started.append(pool.submit(runner.run, f"{tool}-{index}", command, program, flags))
    verdicts = [report(tool, [run.result() for run in started]) for tool, started in runs.items()]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
