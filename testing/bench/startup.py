"""What our libraries and a first small batched QR add to starting CUDA, in milliseconds.

    LD_LIBRARY_PATH=build/lib python3 testing/bench/startup.py

Each row is a new process. The exit status is 1 if the median misses the target.
"""

import ctypes
import multiprocessing
import statistics
import sys
import time
from ctypes import byref, c_size_t, c_void_p
from ctypes.util import find_library

TARGET = 150
PROCESSES = 3
ORDER, COUNT = 16, 100


def start_cuda(libraries: list[str]) -> None:
    cudart, *_ = (ctypes.CDLL(name) for name in libraries)
    if cudart.cudaFree(None) != 0:
        raise OSError("there is no usable GPU")


def factor(magma: ctypes.CDLL) -> None:
    """With all that a program must do first. Zeros take as long as any other matrices."""
    queue, site = c_void_p(), (None, None, 0)
    magma.magma_queue_create_internal(0, byref(queue), *site)
    size = c_size_t(8 * ORDER * ORDER * COUNT)
    matrices, tau, matrix_array, tau_array, info = arrays = [c_void_p() for _ in range(5)]
    for array in arrays:
        magma.magma_malloc(byref(array), size)
    magma.magma_memset_async(matrices, 0, size, queue)
    for pointers, first in ((matrix_array, matrices), (tau_array, tau)):
        magma.magma_dset_pointer(pointers, first, ORDER, 0, 0, ORDER * ORDER, COUNT, queue)
    shape = (ORDER, ORDER, matrix_array, ORDER)
    if magma.magma_dgeqrf_batched(*shape, tau_array, info, COUNT, queue) != 0:
        raise OSError("the factorization has failed")
    magma.magma_queue_sync_internal(queue, *site)


def measure(libraries: list[str]) -> list[float]:
    marks = [time.perf_counter()]
    start_cuda(libraries)
    marks.append(time.perf_counter())
    ctypes.CDLL("libmagma_sparse.so.2")
    magma = ctypes.CDLL("libmagma.so.2")
    marks.append(time.perf_counter())
    magma.magma_init()
    factor(magma)
    marks.append(time.perf_counter())
    return [1000 * (end - start) for start, end in zip(marks, marks[1:])]


def main() -> None:
    libraries = [find_library(name) or "" for name in ("cudart", "cublas", "cusolver", "cusparse")]
    print(f"{'CUDA':>8}{'loading':>10}{'first QR':>10}{'added':>8}")
    added = []
    for _ in range(PROCESSES):
        with multiprocessing.Pool(1) as pool:
            cuda, loading, first = pool.apply(measure, [libraries])
        added.append(loading + first)
        print(f"{cuda:8.0f}{loading:10.1f}{first:10.1f}{added[-1]:8.1f}")
    sys.exit(statistics.median(added) >= TARGET)


if __name__ == "__main__":
    main()
