"""Prints the microseconds of an iteration of CuPy's CG on the two Laplacians of bench_sparse."""

import statistics
import time

import cupy  # type: ignore[import]
from cupyx.scipy import sparse  # type: ignore[import]
from cupyx.scipy.sparse.linalg import cg  # type: ignore[import]

ITERATIONS = 150


def band(n: int, diagonal: float, beside: float) -> sparse.csr_matrix:
    rows = cupy.array([[beside] * n, [diagonal] * n, [beside] * n])
    return sparse.dia_matrix((rows, [-1, 0, 1]), shape=(n, n)).tocsr()


def cube(n: int) -> sparse.csr_matrix:
    ones = band(n, 1.0, 1.0)
    matrix = sparse.kron(sparse.kron(ones, ones), ones, format="coo")
    matrix.data = cupy.where(matrix.row == matrix.col, 26.0, -1.0)
    return matrix.tocsr()


def square(n: int) -> sparse.csr_matrix:
    line, identity = band(n, 2.0, -1.0), sparse.identity(n, format="csr")
    return sparse.kron(line, identity, format="csr") + sparse.kron(identity, line, format="csr")


def iteration(matrix: sparse.csr_matrix) -> float:
    b = cupy.ones(matrix.shape[0])
    times = []
    for _ in range(4):
        cupy.cuda.Device().synchronize()
        start = time.perf_counter()
        _, spent = cg(matrix, b, rtol=0, maxiter=ITERATIONS)
        cupy.cuda.Device().synchronize()
        times.append(time.perf_counter() - start)
        assert spent == ITERATIONS
    return statistics.median(times[1:]) / ITERATIONS * 1e6


if __name__ == "__main__":
    print(f"{iteration(cube(128)):.1f} {iteration(square(1000)):.1f}")
