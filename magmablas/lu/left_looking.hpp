// LU of matrices and panels that pass through the shared memory of a block, some columns at a time.
#pragma once

#include <concepts>

#include "magmablas/lu/resident.hpp"

namespace tephra::lu {

/// The most warps of a block, and the most rows that each holds in registers.
inline constexpr int left_looking_warps = 16;
template <Scalar T>
inline constexpr int left_looking_rows = resident_rows<T>;

/// A second kernel, for up to resident_rows, looks ahead within its sheets. Its registers allow so
/// many blocks of so many warps. In `s` such matrices are faster resident.
template <Scalar T>
inline constexpr bool sheets_can_look_ahead = std::same_as<T, double>;
inline constexpr int look_ahead_blocks = 3;
inline constexpr int look_ahead_warps = 4;

/// The earlier columns that are applied at a time.
template <Scalar T>
inline constexpr int left_looking_depth = is_complex<T> ? 16 : 32;

/// The shared memory in which the warps offer their pivot rows, and which at other times holds a
/// triangle of that depth in 8 by 8 blocks.
template <Scalar T>
TEPHRA_HOST_DEVICE constexpr Index left_looking_spare(Index warps) {
  constexpr Index block = Index{resident_step} * resident_step * sizeof(T);
  constexpr Index tiles = left_looking_depth<T> / resident_step;
  return greater(warps * Index{sizeof(Offers<T>)}, tiles * (tiles + 1) / 2 * block);
}

/// The shared memory for an m by n matrix, `width` columns at a time.
template <Scalar T>
TEPHRA_HOST_DEVICE constexpr Index left_looking_bytes(Index m, Index n, Index width, Index warps) {
  return resident_bytes<T>(m, width) + left_looking_spare<T>(warps) +
         ceil_div<Index>(lesser(m, n), resident_step) * Index{sizeof(Moves)};
}

struct LeftLookingShape {
  int width;  ///< A multiple of resident_step.
  int warps;  ///< Enough to hold all rows.
  /// If not, each group of `width` columns is left without the interchanges of those after it.
  bool permutes;
  bool looks_ahead = false;
};

template <Scalar T>
TEPHRA_EXPORT void factor_left_looking(Queue& queue, LeftLookingShape shape, Deal deal, Batch<T> A,
                                       Pivoting<T> pivoting);

}  // namespace tephra::lu
