// Cholesky factorization of matrices whose triangle fits in shared memory.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::cholesky {

/// Whether a block on this device has room for a matrix of order n.
template <Scalar T>
TEPHRA_EXPORT bool can_reside(const DeviceLimits& device, Index n);

/// Factors square matrices that can reside, with blocks of `warps` warps. They are the diagonal
/// blocks from row `offset` on of the matrices that `info` speaks of: it is written if `offset` is
/// 0, and otherwise changed only by a matrix's first failure.
///
/// Matrices of different orders start roughly from the largest, so that all end together. A
/// block takes one of those for each warp, and works on as many at once as it has room for.
template <Scalar T>
TEPHRA_EXPORT void factor_resident(Queue& queue, int warps, Uplo uplo, Batch<T> A, Info* info,
                                   Index offset);

}  // namespace tephra::cholesky
