// LU of matrices that fit the shared memory of a block, in a single launch.
#pragma once

#include <cstdint>

#include "control/core/error.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/lu/pivoting.hpp"

namespace tephra::lu {

/// The columns that a step factors, and the most rows: those that one warp holds in registers.
inline constexpr int resident_step = 8;
template <Scalar T>
inline constexpr int resident_rows = sizeof(T) == 16 ? 64 : 128;
/// The warps that a multiprocessor has registers for, and the most in one block.
template <Scalar T>
inline constexpr int resident_warps = sizeof(T) == 4 ? 32 : 16;
inline constexpr int resident_block_warps = 8;

/// What a panel's interchanges amount to, as offsets in shared memory: for each of its first rows,
/// where the row that ends there comes from, and where the row that was there goes.
struct alignas(16) Moves {
  std::uint16_t source[resident_step];
  std::uint16_t target[resident_step];
};

/// The row that a warp has offered as the pivot in each step of a panel, and its claim.
template <Scalar T>
struct alignas(16) Offers {
  T rows[resident_step][resident_step];
  unsigned words[resident_step];
  bool doubts;  ///< Whether the panel has to be factored again, with care.
};

/// From a row to the next in shared memory: an odd multiple of 16 bytes.
template <Scalar T, class I>
TEPHRA_HOST_DEVICE constexpr I resident_pitch(I n) {
  return round_up<I>(n, resident_step) + static_cast<I>(16 / sizeof(T));
}

/// The shared memory for an m by n matrix, and for the pivot rows and interchanges of a step.
template <Scalar T>
TEPHRA_HOST_DEVICE constexpr Index resident_bytes(Index m, Index n) {
  const Index elements = round_up<Index>(m, resident_step) * resident_pitch<T>(n);
  return elements * Index{sizeof(T)} + Index{sizeof(Offers<T>) + sizeof(Moves)};
}

struct ResidentShape {
  /// The launch takes the matrices that need more than `above` bytes, and up to `bytes`.
  Index above;
  Index bytes;
  int warps;  ///< At least 2.
  /// Each of `crews` looks through its share of the batch, and deals what it finds for this launch
  /// out among its `crew_size` blocks.
  Index crews;
  int crew_size;
};

template <Scalar T>
TEPHRA_EXPORT void factor_resident(Queue& queue, ResidentShape shape, Batch<T> A,
                                   Pivoting<T> pivoting);

}  // namespace tephra::lu
