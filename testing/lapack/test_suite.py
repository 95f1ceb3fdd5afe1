"""LAPACK's own tests of its linear solvers pass on our routines.

Run it from this folder with `python3 -m unittest test_suite`. TEPHRA_LAPACK_LIBRARY is the path of
libmagma_lapack.so, and TEPHRA_LAPACK_SUITE the folder of xlintst? and ?test.in. The back end and
the route are the environment's. TEPHRA_LAPACK_PATHS, such as "GE PO", chooses among the paths.
"""

import os
import re
import unittest
from pathlib import Path

from preloaded import EVERY_CALL, LIBRARY, run

SUITE = Path(os.environ["TEPHRA_LAPACK_SUITE"])
PATHS = os.environ.get("TEPHRA_LAPACK_PATHS", "").split()
ROUTINES = ["getrf", "getrs", "gesv", "potrf", "potrs", "posv", "geqrf", "gels", "gemm", "trsm"]
HEADER_LINES = 16


def run_suite(letter, paths, settings):
    lines = (SUITE / f"{letter}test.in").read_text().splitlines(keepends=True)
    chosen = [line for line in lines[HEADER_LINES:] if not paths or line[1:3] in paths]
    # OpenBLAS 0.3.21 fails SLATRS3 by itself, so there the calls that are not ours go to the
    # reference libraries. Not elsewhere: with those beside our gemm, one ratio of CTPLQT is 30.6.
    blas = SUITE.with_name(SUITE.name.replace("lapack", "blas"))
    reference = [str(SUITE), str(blas)] if letter == "s" else []
    folders = [*reference, os.environ.get("LD_LIBRARY_PATH")]
    loader = {"LD_PRELOAD": str(LIBRARY), "LD_LIBRARY_PATH": ":".join(filter(None, folders))}
    stdin = "".join(lines[:HEADER_LINES] + chosen)
    return run([SUITE / f"xlintst{letter}"], loader | settings, stdin)


def failures(output):
    """The programs exit with 0 whatever they find."""
    return re.findall(r"^.*(?:fail|\*\*\*).*$", output, re.IGNORECASE | re.MULTILINE)


class Suite(unittest.TestCase):
    def check(self, letter):
        done = run_suite(letter, PATHS, EVERY_CALL)
        self.assertEqual((done.status, done.errors, failures(done.output)), (0, "", []))
        self.assertIn("End of tests", done.output)
        for routine in [*ROUTINES, "syrk" if letter in "sd" else "herk"]:
            self.assertGreater(done.taken[letter + routine], 0, routine)

    def test_s(self):
        self.check("s")

    def test_d(self):
        self.check("d")

    def test_c(self):
        self.check("c")

    def test_z(self):
        self.check("z")

    def test_small_calls_are_passed_on(self):
        done = run_suite("d", ["PO"], {})
        self.assertEqual(failures(done.output), [])
        self.assertGreater(done.passed["dpotrf"], 0)
        self.assertEqual(sum(done.taken.values()), 0)

    def test_a_failure_would_be_seen(self):
        done = run_suite("d", ["PO"], EVERY_CALL | {"MAGMA_ROUTE": "none"})
        self.assertNotEqual(failures(done.output), [])
