// Left-looking Cholesky factorization by one block, and the solve for the rows below it.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::cholesky {

/// A warp takes this many rows at a time.
inline constexpr int strip_height = 32;
inline constexpr int max_warps = 8;

/// Factors square matrices of any order, each by a block of at most `warps` warps. They are the
/// diagonal blocks from row `offset` on of the matrices that `info` speaks of: it is written if
/// `offset` is 0, and otherwise changed only by a matrix's first failure.
template <Scalar T>
TEPHRA_EXPORT void factor_diagonal(Queue& queue, int warps, Uplo uplo, Batch<T> A, Info* info,
                                   Index offset);

/// Finishes a panel, of columns if lower and of rows if upper, whose leading square is factored.
/// The order of that square is a multiple of `strip_height`.
template <Scalar T>
TEPHRA_EXPORT void solve_panel(Queue& queue, int warps, Uplo uplo, Batch<T> panel);

}  // namespace tephra::cholesky
