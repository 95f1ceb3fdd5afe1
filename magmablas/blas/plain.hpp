// BLAS with a thread to an element or a vector. These work on every back end.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::blas::plain {

template <Scalar T>
TEPHRA_EXPORT void product(Queue& queue, Uplo uplo, Op op_a, Op op_b, T alpha, Batch<T> A,
                           Batch<T> B, T beta, Batch<T> C);
template <Scalar T>
TEPHRA_EXPORT void solve(Queue& queue, Side side, Uplo uplo, Op op, Diag diag, T alpha, Batch<T> A,
                         Batch<T> B);
template <Scalar T>
TEPHRA_EXPORT void copy(Queue& queue, Uplo uplo, Op op, Batch<T> from, Batch<T> to);
template <Scalar T>
TEPHRA_EXPORT void set(Queue& queue, Uplo uplo, T off_diagonal, T diagonal, Batch<T> A);

}  // namespace tephra::blas::plain
