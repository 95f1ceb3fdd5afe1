// Applies a block of Householder reflectors, on tensor cores.
#pragma once

#include <array>

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "control/runtime/workspace.hpp"

namespace tephra::qr {

/// The most reflectors that each variant applies at once. Complex arithmetic is bound by the
/// multipliers at half the width at which real arithmetic is.
template <Scalar T>
inline constexpr auto update_widths = [] {
  if constexpr (is_complex<T>) {
    return std::array{16, 32};
  } else {
    return std::array{16, 32, 64};
  }
}();

/// The columns that a warp updates.
inline constexpr int update_strip = 16;
inline constexpr int update_max_warps = 4;

struct UpdateShape {
  int variant;
  /// The slabs of rows that blocks work on side by side, for a batch too small to fill the device.
  int slabs;
  /// Whether C is cut into slabs as well as V. If not, one launch makes both passes over it.
  /// Only where Q is on the left.
  bool slice_c;
};

/// The first variant that applies k reflectors, or -1.
template <Scalar T>
constexpr int update_variant(Index k) {
  for (std::size_t i = 0; i < update_widths<T>.size(); ++i) {
    if (k <= update_widths<T>[i]) {
      return static_cast<int>(i);
    }
  }
  return -1;
}

/// Room for V^H V, and for V^H C if that is sliced, from each slab of each matrix.
template <Scalar T>
Batch<T> update_workspace(Arena& arena, const UpdateShape& shape, const Batch<T>& C) {
  const Index width = update_widths<T>.at(shape.variant);
  const Index cols = width + (shape.slice_c ? round_up<Index>(C.cols, update_strip) : 0);
  const Index count = C.count * shape.slabs;
  return Batch<T>::packed(arena.take<T>(width * cols * count), width, cols, count);
}

/// C = op(Q) C or C op(Q), where Q is the product of the reflectors that geqrf left in V and tau.
/// V is not wider than it is tall, and W comes from update_workspace.
template <Scalar T>
TEPHRA_EXPORT void apply_reflectors(Queue& queue, const UpdateShape& shape, Side side, Op op,
                                    Batch<T> V, Batch<T> tau, Batch<T> C, Batch<T> W);

/// Overwrites V with the leading columns of that Q. `shape` slices C, and W is as for a C like V.
template <Scalar T>
TEPHRA_EXPORT void expand_reflectors(Queue& queue, const UpdateShape& shape, Batch<T> V,
                                     Batch<T> tau, Batch<T> W);

}  // namespace tephra::qr
