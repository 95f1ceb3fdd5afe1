"""The libraries are loaded, used and closed a hundred times. Nothing else here may hold them."""

import ctypes
import os
import unittest
from ctypes import byref, c_int64, c_size_t, c_void_p
from pathlib import Path

SITE = (None, None, 0)
process = ctypes.CDLL(None)


class Heap(ctypes.Structure):
    _fields_ = (("first", c_size_t * 7), ("in_use", c_size_t), ("last", c_size_t * 2))


process.mallinfo2.restype = Heap


def wide(*numbers):
    """Arguments that suit integers of either width."""
    return map(c_int64, numbers)


def use(magma):
    """Takes streams, workspace, handles and OpenMP's threads."""
    queue, pointers, memory, info = c_void_p(), c_void_p(), c_void_p(), c_int64()
    magma.magma_queue_create_internal(*wide(0), byref(queue), *SITE)
    magma.magma_malloc(byref(pointers), c_size_t(64))
    magma.magma_malloc(byref(memory), c_size_t(64))
    magma.magma_memset(memory, 0, c_size_t(64))
    magma.magma_dset_pointer(pointers, memory, *wide(1, 0, 0, 1, 4), queue)
    statuses = c_void_p(memory.value + 32)
    batched = (*wide(1, 1), pointers, *wide(1), statuses, *wide(4), queue)
    assert magma.magma_dgetrf_nopiv_batched(*batched) == 0
    magma.magma_queue_sync_internal(queue, *SITE)
    magma.magma_queue_get_cublas_handle(queue)
    magma.magma_queue_destroy_internal(queue, *SITE)
    magma.magma_free_internal(pointers, *SITE)
    magma.magma_free_internal(memory, *SITE)

    a, b = ctypes.c_double(4), ctypes.c_double(2)
    magma.magma_dposv(122, *wide(1, 1), byref(a), *wide(1), byref(b), *wide(1), byref(info))
    assert (info.value, b.value) == (0, 0.5)


def cycle():
    """False if the back end that is asked for is not there."""
    magma = ctypes.CDLL("libmagma_sparse.so.2")
    available = magma.magma_init() == 0
    if available:
        use(magma)
        magma.magma_finalize()
    assert process.dlclose(c_void_p(magma._handle)) == 0
    return available


def held():
    return [len(list(Path(f"/proc/self/{part}").iterdir())) for part in ("task", "fd")]


class Loading(unittest.TestCase):
    def test_a_hundred_times_take_no_more_than_ten(self):
        os.environ.update(OMP_NUM_THREADS="2", MAGMA_ROUTE="gpu")
        if not all(cycle() for _ in range(10)):
            os._exit(77)  # CTest's SKIP_RETURN_CODE.
        threads_and_files, heap = held(), process.mallinfo2().in_use
        self.assertTrue(all(cycle() for _ in range(90)))
        self.assertEqual(held(), threads_and_files)
        self.assertLess(process.mallinfo2().in_use - heap, 1 << 16)
