// Solves and inverses of small systems in one launch, and the bookkeeping of singular ones.
#pragma once

#include "control/core/error.hpp"
#include "control/core/options.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/lu/pivoting.hpp"

namespace tephra::lu {

inline constexpr int small_order = 32;

/// Overwrites B with the X of op(A) X = B, given the factors of an A of up to `small_order`.
template <Scalar T>
TEPHRA_EXPORT void solve_small(Queue& queue, Op op, Batch<T> factors, Pivots pivots, Batch<T> B);

/// Sets X to the inverse of such an A, and `info` as find_zero_pivots does.
template <Scalar T>
TEPHRA_EXPORT void invert_small(Queue& queue, Batch<T> factors, Pivots pivots, Batch<T> X,
                                Info* info);

/// Sets `info` to the number of the first zero on the diagonal, or else 0. On every back end.
template <Scalar T>
TEPHRA_EXPORT void find_zero_pivots(Queue& queue, Batch<T> factors, Info* info);

/// A view of B in which a matrix has no columns unless its `info` is 0. It keeps its sizes in
/// `widths`, which has room for B.count. On every back end.
template <Scalar T>
TEPHRA_EXPORT Batch<T> where_nonsingular(Queue& queue, Batch<T> B, const Info* info, Info* widths);

}  // namespace tephra::lu
