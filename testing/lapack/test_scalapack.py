"""The ScaLAPACK example runs on four ranks of this machine, with our library under each."""

import os
import unittest

from preloaded import EVERY_CALL, LIBRARY, run

LOOPBACK = ["--mca", "pml", "ob1", "--mca", "btl", "self,vader"]
LOOPBACK += ["--mca", "oob_tcp_if_include", "lo"]
CROWDED = ["--oversubscribe", "--bind-to", "none", "--mca", "mpi_yield_when_idle", "1"]


class Scalapack(unittest.TestCase):
    def test_four_ranks_solve_on_our_routines(self):
        command = [os.environ["TEPHRA_MPIRUN"], "-np", "4", *LOOPBACK, *CROWDED]
        command += ["--allow-run-as-root"] if os.geteuid() == 0 else []
        command += ["-x", f"LD_PRELOAD={LIBRARY}", os.environ["TEPHRA_EXAMPLE"], "150", "16"]
        done = run(command, EVERY_CALL)
        self.assertEqual(done.status, 0, done.output + done.errors)
        self.assertIn("on a 2 by 2 grid", done.output)
        for routine in ("dgemm", "dsyrk", "dtrsm"):
            self.assertGreater(done.taken[routine], 0, routine)
