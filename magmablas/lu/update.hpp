// Applies a factored panel to the columns on its right.
#pragma once

#include "control/core/error.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/lu/pivoting.hpp"

namespace tephra::lu {

/// The widest panel. Complex arithmetic is bound by the multipliers at half the width at which
/// real arithmetic is.
template <Scalar T>
inline constexpr int update_depth = is_complex<T> ? 64 : 128;

struct UpdateShape {
  /// The columns that a block takes: 32, or 64 if the card has room.
  int columns;
  /// The slabs of rows that blocks work on side by side, for a batch too small to fill the device.
  /// More than one takes a second launch.
  int slabs;
};

/// For the panel (L11; L21): makes its interchanges in C = (C1; C2), and then sets
/// C1 = L11^-1 C1 and C2 = C2 - L21 C1.
template <Scalar T>
TEPHRA_EXPORT void apply_panel(Queue& queue, UpdateShape shape, Batch<T> panel, Pivots pivots,
                               Batch<T> C);

}  // namespace tephra::lu
