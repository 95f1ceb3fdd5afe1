// Least-squares and least-norm solutions for one matrix of full rank. Each routine takes its memory
// before it changes data. It returns the number of the first zero on the diagonal of the triangular
// factor, and then leaves B as it was, or else 0. Its last steps may still be on the queue.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/runtime/queue.hpp"
#include "src/hybrid/plan.hpp"

namespace tephra::dense {

/// Solves op(A) X = B as LAPACK's gels does, and leaves its QR or LQ factors in A. B has
/// max(A.rows, A.cols) rows. Any `op` but `none` is the adjoint.
template <Scalar T>
Info gels(Queue& queue, hybrid::Plan plan, Op op, Matrix<T> A, Matrix<T> B);

template <Scalar T>
Info gels(Queue& queue, hybrid::Plan plan, Op op, HostMatrix<T> A, HostMatrix<T> B);

/// The X of least residual in A X = B, from what geqrf left of a tall A. tau is on the device.
template <Scalar T>
Info geqrs(Queue& queue, hybrid::Plan plan, Matrix<T> factors, T* tau, Matrix<T> B);

}  // namespace tephra::dense
