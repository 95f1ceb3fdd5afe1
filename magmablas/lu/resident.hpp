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

/// Which matrices a launch takes: those that need more than `above` bytes to be resident, and up to
/// `bytes`. Each of `crews` looks at up to 32, which lie far apart so that they are a fair sample,
/// and deals what it finds out among its `crew_size` blocks.
struct Deal {
  Index above;
  Index bytes;
  int crews;
  int crew_size;
  bool takes_all = false;  ///< Then there is no need to look.

  /// A block for each matrix.
  template <Scalar T>
  static Deal of_all(const Batch<T>& A) {
    return {0, resident_bytes<T>(A.rows, A.cols), narrow<int>(A.count), 1, true};
  }

  [[nodiscard]] Index blocks() const { return Index{crews} * crew_size; }
};

struct ResidentShape {
  Deal deal;
  int warps;  ///< At least 2.
};

template <Scalar T>
TEPHRA_EXPORT void factor_resident(Queue& queue, ResidentShape shape, Batch<T> A,
                                   Pivoting<T> pivoting);

}  // namespace tephra::lu
