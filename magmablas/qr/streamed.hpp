// QR of narrow panels of any height, which stay in global memory.
#pragma once

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "control/runtime/workspace.hpp"

namespace tephra::qr {

inline constexpr int streamed_width = 8;
/// What a slab of rows leaves for the next launch: the pivot, three sums of squares, and products.
inline constexpr int streamed_record = 4 + streamed_width;

/// A record for each of the `slabs` slabs of rows of each matrix.
template <Scalar T>
Batch<T> streamed_workspace(Arena& arena, Index slabs, Index count) {
  return Batch<T>::packed(arena.take<T>(slabs * streamed_record * count), slabs, streamed_record,
                          count);
}

/// Factors matrices of at most `streamed_width` columns, in two launches a column. `records` comes
/// from streamed_workspace.
template <Scalar T>
TEPHRA_EXPORT void geqrf_streamed(Queue& queue, Batch<T> A, Batch<T> tau, Batch<T> records);

}  // namespace tephra::qr
