"""Each allocation of each entry point fails in turn. The spy has to be preloaded."""

import array
import collections
import ctypes
import itertools
import math
import re
import unittest

from catalogue import call_of, every_call, follows_routes, routes, settings
from desk import Desk
from library import BACKEND, CONSTANTS, complaints, libraries, magma, process

process.spy_refuse.restype = process.spy_holding.restype = ctypes.c_char_p
process.spy_holding.argtypes = [ctypes.c_size_t]

ORDER = 70 if BACKEND == "cuda" else 6
OUT_OF_MEMORY = (CONSTANTS["MAGMA_ERR_HOST_ALLOC"], CONSTANTS["MAGMA_ERR_DEVICE_ALLOC"])
# A routine takes its device and pinned memory before it changes any input. From these it may not.
ORDINARY = (b"new", b"malloc")
RESULT = re.compile(r"[sw]|dX|d?ipiv|\w*work\w*")


def holdings():
    """How many resources the libraries hold from each allocator, once idle workspace has gone."""
    magma("finalize")
    magma("init")
    return collections.Counter(itertools.takewhile(bool, map(process.spy_holding, range(1 << 14))))


def are_close(call, results, expected):
    """But for signs, in which two ways to the same factorization may differ."""
    return all(
        math.isclose(abs(x), abs(y), abs_tol=1e-3)
        for name, form in call.formats.items()
        if form and results[name] != expected[name]
        for x, y in zip(array.array(form, results[name]), array.array(form, expected[name]))
    )


class Allocation(unittest.TestCase):
    def setUp(self):
        self.desk = Desk(size=1 << 22)
        self.addCleanup(self.desk.__exit__)
        self.refusers = set()

    def attempt(self, call, nth):
        """The allocator that has refused, if the call got so far; its status; and its results."""
        call.prepare()
        process.spy_refuse(nth)
        status = call.start()
        refuser = process.spy_refuse(0)
        said = complaints.read()
        if status is None:  # It can report failure only in words.
            status = OUT_OF_MEMORY[0] if said.startswith(f"{call.name}: ") else 0
        if BACKEND == "cuda":
            self.assertEqual(libraries.cudaGetLastError(), 0, refuser)
        self.assertIn(status, (0, *OUT_OF_MEMORY) if refuser else (0,), f"{refuser}: {said}")
        self.refusers.add(refuser)
        return refuser, status, call.finish()

    def fill_caches(self, call):
        """Fails what only a first call allocates too. Gives the results of the first success."""
        nth = 0
        while True:
            nth += 1
            # What has been kept is not asked for again, and the next request takes its place.
            for _ in range(20):
                held = holdings()
                refuser, _, results = self.attempt(call, nth)
                if refuser is None:
                    return results
                if not holdings() - held:
                    break
            else:
                self.fail(f"allocation {nth}, by {refuser.decode()}: leaks every time")

    def check(self, call):
        expected = self.fill_caches(call)
        call.prepare()
        untouched, held = call.finish(), holdings()
        for nth in itertools.count(1):
            refuser, status, results = self.attempt(call, nth)
            if refuser is None:
                break
            where = f"allocation {nth}, by {refuser.decode()}"
            if status == 0:
                self.assertTrue(are_close(call, results, expected), f"{where}: wrong results")
            elif refuser not in ORDINARY:
                changed = [name for name in results if results[name] != untouched[name]]
                self.assertEqual([n for n in changed if not RESULT.fullmatch(n)], [], where)
            self.assertTrue(self.attempt(call, 0)[2] == expected, f"{where}: the next call differs")
            self.assertFalse(holdings() - held, f"{where}: leaked")

    def test_a_first_small_qr_makes_no_handle(self):
        """It comes first by its name, and so has the process to itself."""
        self.assertEqual(call_of("magma_dgeqrf_batched", self.desk, 16).run()[0], 0)
        self.assertEqual([name for name in holdings() if name.startswith((b"cub", b"cus"))], [])

    def test_each_failure_gives_a_code_and_leaves_no_trace(self):
        # Only one call ever makes cuBLAS's handle, so the simplest that needs it goes first.
        self.check(call_of("magma_dgemm", self.desk, ORDER))
        for call in every_call(self.desk, ORDER):
            for route in [{}, *(routes(ORDER) if follows_routes(call) else [])]:
                with self.subTest(call=str(call), **route), settings(route):
                    self.check(call)
        wanted = {b"new", b"malloc", b"posix_memalign"}
        if BACKEND == "cuda":
            wanted |= {b"cudaMalloc", b"cudaHostAlloc", b"cudaMallocFromPoolAsync"}
            wanted |= {b"cudaStreamCreate", b"cudaStreamCreateWithPriority"}
            wanted |= {b"cudaEventCreateWithFlags", b"cublasCreate", b"cusolverDnCreate"}
        self.assertEqual(wanted - self.refusers, set())
