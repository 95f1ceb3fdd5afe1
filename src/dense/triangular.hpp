// Solves, inverses and products of one triangular matrix. Only the triangle `uplo` is read or
// changed. A routine that returns LAPACK's info has taken its memory before it changed any data.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/runtime/queue.hpp"
#include "src/hybrid/plan.hpp"

namespace tephra::dense {

/// The block size of the routines that consist of BLAS calls.
Index blas_block_size();

/// Takes what trsm needs for a triangle of order n.
void prepare_trsm(Queue& queue, Index n);

/// Overwrites B with the X of op(A) X = B or X op(A) = B, even if A's diagonal is subnormal.
template <Scalar T>
void trsm(Queue& queue, Side side, Uplo uplo, Op op, Diag diag, Matrix<T> A, Matrix<T> B);

/// The same on the CPU, with alpha B on the right.
template <Scalar T>
void trsm(Side side, Uplo uplo, Op op, Diag diag, T alpha, HostMatrix<T> A, HostMatrix<T> B);

/// The number of the first zero on the diagonal, or else 0. Waits for the queue.
template <Scalar T>
Info first_zero_on_diagonal(Queue& queue, Matrix<T> A);

/// Inverts A, unless it has a zero on its diagonal.
template <Scalar T>
Info trtri(Queue& queue, Uplo uplo, Diag diag, Matrix<T> A);

/// Overwrites L with that triangle of L^H L, or U with that of U U^H.
template <Scalar T>
void lauum(Queue& queue, Uplo uplo, Matrix<T> A);

/// Both: the inverse of a matrix, from its Cholesky factor.
template <Scalar T>
Info potri(Queue& queue, Uplo uplo, Matrix<T> A);

}  // namespace tephra::dense
