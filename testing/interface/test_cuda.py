"""Every entry point, beside a program's own use of CUDA."""

import contextlib
import ctypes
import re
import unittest
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_int, c_void_p

from calls import definite_matrix
from catalogue import every_call, follows_routes, routes, settings
from desk import Desk, Image, made
from library import BACKEND, CONSTANTS, complaints, libraries, magma

ORDER = 100
SIZE = 1 << 23
NON_BLOCKING, GLOBAL_CAPTURE, DEVICE_POINTERS, TF32, ATOMICS = 1, 0, 1, 3, 1
INVALID_DEVICE = 101

# The routines with a queue that read something back, and so refuse to be captured.
READ_BACK = re.compile(r"\w+(dot[uc]?|nrm2|amax|lan[gh]e|lag2[sc]|_gpu_work|print_gpu)")
CHECK_SIZES = re.compile(r"\w+_vbatched(_nocheck)?")


def cuda(function, *arguments):
    status = getattr(libraries, function)(*arguments)
    assert status == 0, f"{function} returns {status}"


def got(function, *before, kind=c_void_p, after=()):
    """What a function of CUDA's gives through a parameter."""
    result = kind()
    cuda(function, *before, byref(result), *after)
    return result


def new_stream():
    return got("cudaStreamCreateWithFlags", after=[NON_BLOCKING])


def borrowing(stream, blas=None):
    queue = c_void_p()
    magma("queue_create_from_cuda", 0, stream, blas, None, byref(queue))
    return Desk(queue, SIZE)


@contextlib.contextmanager
def capture(stream):
    """Yields a list that gets CUDA's verdict on the capture, and the graph."""
    outcome, graph = [], c_void_p()
    cuda("cudaStreamBeginCapture", stream, GLOBAL_CAPTURE)
    try:
        yield outcome
    finally:
        outcome += [libraries.cudaStreamEndCapture(stream, byref(graph)), graph]
        libraries.cudaGetLastError()


def takes_a_queue(call):
    dense = not call.function.header.startswith(("magmasparse", "magma_runtime", "magma_cuda"))
    return dense and "queue" in call.arguments


@unittest.skipUnless(BACKEND == "cuda", "needs the cuda back end")
class BesideCuda(unittest.TestCase):
    def tearDown(self):
        complaints.read()
        cuda("cudaDeviceSynchronize")

    def on_every_route(self, desk, check):
        for call in every_call(desk, ORDER):
            for route in [{}, *(routes(ORDER) if follows_routes(call) else [])]:
                with self.subTest(call=str(call), **route), settings(route):
                    check(call)

    def test_a_capture_in_another_thread_is_not_disturbed(self):
        stream = new_stream()

        def check(call):
            call.prepare()
            with capture(stream) as outcome:
                status = other.submit(call.start).result()
            call.finish()
            self.assertEqual((outcome[0], status or 0, complaints.read()), (0, 0, ""))
            cuda("cudaGraphDestroy", outcome[1])

        with Desk(size=SIZE) as desk, ThreadPoolExecutor(1) as other:
            self.on_every_route(desk, check)

    def test_a_pending_error_stays_the_callers(self):
        def check(call):
            call.prepare()
            self.assertEqual(libraries.cudaSetDevice(-1), INVALID_DEVICE)
            status = call.start()
            pending = libraries.cudaGetLastError()
            call.finish()
            self.assertEqual((status or 0, pending, complaints.read()), (0, INVALID_DEVICE, ""))

        with Desk(size=SIZE) as desk:
            self.on_every_route(desk, check)

    def test_a_borrowed_handle_changes_no_result_and_comes_back_as_it_was(self):
        stream, blas = new_stream(), got("cublasCreate_v2")
        modes = {"PointerMode_v2": DEVICE_POINTERS, "MathMode": TF32, "AtomicsMode": ATOMICS}
        for mode, value in modes.items():
            cuda(f"cublasSet{mode}", blas, value)
        with Desk(size=SIZE) as plain, borrowing(stream, blas) as lent:
            # From this order on, the batched product in double complex is cuBLAS's too.
            for ours, theirs in zip(*(every_call(desk, 128, "scz") for desk in (plain, lent))):
                if "queue" in ours.arguments:
                    with self.subTest(call=str(ours)):
                        self.assertTrue(theirs.run() == ours.run())
                        now = {m: got(f"cublasGet{m}", blas, kind=c_int).value for m in modes}
                        self.assertEqual(now, modes)
                        self.assertEqual(got("cublasGetStream_v2", blas).value, stream.value)
        self.assertEqual(complaints.read(), "")

    def test_a_handle_that_passes_on_while_it_is_busy_gives_the_same_bits(self):
        """Each queue ends before its product does. Sums so long are split, and need workspace."""
        n, k, queues = 64, 1 << 16, 16
        factor, size = definite_matrix("float", n) * (k // n), 4 * n * n
        options = (CONSTANTS["MagmaNoTrans"], CONSTANTS["MagmaTrans"])
        with Desk(size=len(factor) + (queues + 1) * size) as desk:
            image = Image(desk, on_device=True)
            operand = (image.add(factor), n)
            alone, *others = (image.add(bytes(size), f"C{i}") for i in range(queues + 1))
            image.write()
            magma("sgemm", *options, n, n, k, 1, *operand, *operand, 0, alone, n, desk.queue)
            magma("queue_sync", desk.queue)
            for product in others:
                queue = made("queue_create", 0, first=False)
                for _ in range(4):
                    magma("sgemm", *options, n, n, k, 1, *operand, *operand, 0, product, n, queue)
                magma("queue_destroy", queue)
            cuda("cudaDeviceSynchronize")
            products = image.read()
            self.assertEqual([name for name in products if products[name] != products["C0"]], [])

    def test_a_routine_with_a_queue_is_captured_or_refuses_and_spares_the_capture(self):
        stream = new_stream()
        with borrowing(stream) as desk:
            for call in filter(takes_a_queue, every_call(desk, ORDER)):
                with self.subTest(call=str(call)):
                    self.check_capture(call, stream)

    def check_capture(self, call, stream):
        call.prepare()
        untouched = call.finish()
        with capture(stream) as outcome:
            status = call.start()
        said = complaints.read()
        self.assertEqual(outcome[0], 0, said)
        self.assertTrue(call.finish() == untouched, "work has run outside the graph")
        if READ_BACK.fullmatch(call.name) or CHECK_SIZES.fullmatch(call.name):
            self.assertIn(status, (None, CONSTANTS["MAGMA_ERR_NOT_SUPPORTED"]))
            self.assertIn("while a graph is captured", said)
            return
        self.assertEqual((status or 0, said), (0, ""))
        graph = got("cudaGraphInstantiateWithFlags", after=[outcome[1], ctypes.c_ulonglong()])
        _, expected = call.run()
        for _ in range(2):
            call.prepare()
            cuda("cudaGraphLaunch", graph, stream)
            self.assertTrue(call.finish() == expected, "the graph gives other results")
        cuda("cudaGraphExecDestroy", graph)
