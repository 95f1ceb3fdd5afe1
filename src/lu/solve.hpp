// What LU factors are for: solves and inverses, in batches of one size.
#pragma once

#include "control/core/options.hpp"
#include "src/lu/getrf.hpp"

namespace tephra::lu {

/// Overwrites B with the X of op(A) X = B, given the factors of A.
template <Scalar T>
void getrs(Queue& queue, Op op, Batch<T> factors, Pivots pivots, Batch<T> B);

/// Factors A and, unless it is singular, overwrites B with the X of A X = B. Takes 4 bytes of
/// Scratch for each matrix, before it touches any.
template <Scalar T>
void gesv(Queue& queue, Batch<T> A, Pivoting<T> pivoting, Batch<T> B);

/// Sets X to the inverse of A, given its factors, and `info` to the number of the first zero pivot.
/// If there is one, X is undefined.
template <Scalar T>
void getri(Queue& queue, Batch<T> factors, Pivots pivots, Batch<T> X, Info* info);

}  // namespace tephra::lu
