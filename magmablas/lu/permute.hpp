// Row interchanges, made all at once as the permutation that they amount to.
#pragma once

#include "control/core/error.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/lu/pivoting.hpp"

namespace tephra::lu {

/// The tallest matrix that is permuted in one pass. A taller one is swapped row by row.
inline constexpr int permute_height = 4096;

/// Makes the B.rows interchanges in B: first to last, or else last to first, which undoes them.
template <Scalar T>
TEPHRA_EXPORT void permute(Queue& queue, Batch<T> B, Pivots pivots, bool forward);

/// Ends a factorization of A in panels of `width`: makes the interchanges of those after in each
/// that starts before column `end`.
template <Scalar T>
TEPHRA_EXPORT void permute_earlier_panels(Queue& queue, Batch<T> A, Pivots pivots, int width,
                                          Index end);

}  // namespace tephra::lu
