// The update of update.hpp, for deep panels in batches that fill the device. It reads a panel half
// as often, but takes longer to start.
#pragma once

#include "control/runtime/device.hpp"
#include "magmablas/lu/update.hpp"

namespace tephra::lu {

/// The columns that a block takes, and the most rows.
inline constexpr int strip_update_columns = 64;
inline constexpr Index strip_update_rows = 4096;

/// Whether a panel of so many columns fills the registers that a kernel sets aside for U.
template <Scalar T>
constexpr bool is_deep(Index columns) {
  return columns >= (sizeof(T) == 4 ? 128 : 3 * update_depth<T> / 4);
}

/// Whether a multiprocessor has the shared memory for two blocks, of which one can start while the
/// other multiplies.
inline bool has_room_for_strips(const DeviceLimits& device) {
  return device.shared_per_multiprocessor >= std::size_t{160} << 10;
}

template <Scalar T>
TEPHRA_EXPORT void apply_panel_by_strips(Queue& queue, Batch<T> panel, Pivots pivots, Batch<T> C);

}  // namespace tephra::lu
