// Triangular solves inside the routines on one matrix.
#pragma once

#include "control/vendor/device_blas.hpp"
#include "src/blas/blas.hpp"
#include "src/hybrid/plan.hpp"

namespace tephra::hybrid {

/// A triangle's two halves, and the block between them.
template <class T>
struct Halves {
  Matrix<T> first;
  Matrix<T> off;
  Matrix<T> second;
};

/// Splits a triangle of more than `nb` at a multiple of it.
template <class T>
Halves<T> split(Uplo uplo, Matrix<T> A, Index nb) {
  const Index k = round_up(A.rows / 2, nb);
  return {A.sub(0, 0, k, k),
          uplo == Uplo::lower ? A.columns(0, k).tail(k, 0) : A.sub(0, k, k, A.cols - k),
          A.tail(k, k)};
}

/// Overwrites B with the X of op(A) X = B or X op(A) = B. Vendors multiply by the reciprocals of
/// the diagonal, which overflow if it is subnormal, so they get only the blocks off it.
template <Scalar T>
void solve_triangular(Queue& queue, Index nb, Side side, Uplo uplo, Op op, Diag diag, Matrix<T> A,
                      Matrix<T> B) {
  const Index n = A.rows;
  if (diag == Diag::unit && n > nb) {
    vendor::trsm(queue, side, uplo, op, diag, T(1), A, B);
    return;
  }
  if (n <= nb || !queue.runs_kernels()) {
    blas::trsm(queue, side, uplo, op, diag, T(1), Batch<T>::of(A), Batch<T>::of(B));
    return;
  }

  const bool left = side == Side::left;
  const auto [A11, off, A22] = split(uplo, A, nb);
  const Index k = A11.rows;
  const Matrix<T> triangles[] = {A11, A22};
  const Matrix<T> parts[] = {left ? B.sub(0, 0, k, B.cols) : B.columns(0, k),
                             left ? B.tail(k, 0) : B.tail(0, k)};
  const bool forward = ((uplo == Uplo::lower) == (op == Op::none)) == left;
  const int first = forward ? 0 : 1;
  const int second = 1 - first;

  solve_triangular(queue, nb, side, uplo, op, diag, triangles[first], parts[first]);
  if (left) {
    vendor::gemm(queue, op, Op::none, T(-1), off, parts[first], T(1), parts[second]);
  } else {
    vendor::gemm(queue, Op::none, op, T(-1), parts[first], off, T(1), parts[second]);
  }
  solve_triangular(queue, nb, side, uplo, op, diag, triangles[second], parts[second]);
}

}  // namespace tephra::hybrid
