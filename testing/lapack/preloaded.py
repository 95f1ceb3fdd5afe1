"""Runs programs that know nothing of us, with libmagma_lapack preloaded."""

import os
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

LIBRARY = Path(os.environ["TEPHRA_LAPACK_LIBRARY"]).resolve()
EVERY_CALL = {"MAGMA_LAPACK_CROSSOVER": "0", "MAGMA_BLOCK_SIZE": "4"}
REPORT = re.compile(r"^libmagma_lapack: (\w+)_ took (\d+) calls and passed on (\d+)\n", re.M)


@dataclass
class Run:
    status: int
    output: str
    errors: str
    taken: Counter
    passed: Counter


def run(command, settings, stdin=""):
    """Runs `command` to its end. Its `errors` are without the library's report."""
    environment = {**os.environ, "MAGMA_LAPACK_REPORT": "1", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [str(word) for word in command],
        env=environment | settings,
        input=stdin,
        capture_output=True,
        text=True,
        timeout=1200,
        check=False,
    )
    taken, passed = Counter(), Counter()
    for name, took, passed_on in REPORT.findall(done.stderr):
        taken[name] += int(took)
        passed[name] += int(passed_on)
    return Run(done.returncode, done.stdout, REPORT.sub("", done.stderr), taken, passed)
