// LU of panels, and of matrices no larger than one, in a single launch.
#pragma once

#include <array>

#include "control/core/error.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/lu/pivoting.hpp"

namespace tephra::lu {

/// Each thread of a team holds `rows` whole rows of `cols` elements in registers. A team is
/// `lanes` lanes of a warp, or as many whole warps as the matrix needs, up to `warps`.
struct PanelShape {
  enum Form : char {
    unrolled,  ///< Each step has code of its own.
    staged,    ///< The same, for a matrix so small that it is loaded through shared memory.
    sliding    ///< The steps are a loop.
  };

  int lanes;
  int warps;
  int rows;
  int cols;
  int resident;  ///< The warps that a multiprocessor must hold, which limits the registers.
  Form form = unrolled;

  [[nodiscard]] TEPHRA_HOST_DEVICE constexpr int height() const { return lanes * warps * rows; }
};

/// The variants that are compiled, cheapest first.
template <Scalar T>
inline constexpr auto panel_shapes = [] {
  using enum PanelShape::Form;
  // clang-format off
  if constexpr (sizeof(T) == 4) {
    return std::to_array<PanelShape>({
        {1, 1, 4, 4, 32, staged}, {2, 1, 4, 8, 24, staged}, {8, 1, 2, 16, 32, sliding},
        {8, 1, 3, 24, 16, sliding}, {16, 1, 2, 32, 20, sliding}, {8, 1, 5, 40, 8, sliding},
        {32, 16, 4, 8, 16}, {32, 16, 4, 16, 16}, {32, 8, 1, 32, 24}, {32, 16, 2, 32, 16},
        {32, 16, 8, 8, 16}});
  } else if constexpr (sizeof(T) == 8) {
    return std::to_array<PanelShape>({
        {2, 1, 2, 4, 32, staged}, {8, 1, 1, 8, 32}, {16, 1, 1, 16, 24},
        {8, 1, 3, 24, 8, sliding}, {16, 1, 2, 32, 12, sliding}, {16, 1, 3, 36, 8, sliding},
        {32, 1, 2, 36, 12, sliding},
        {32, 16, 4, 8, 16}, {32, 16, 2, 16, 16}, {32, 16, 1, 32, 16}, {32, 16, 8, 4, 16}});
  } else {
    return std::to_array<PanelShape>({
        {4, 1, 1, 4, 32}, {8, 1, 1, 8, 20}, {16, 1, 1, 16, 16},
        {32, 16, 4, 4, 16}, {32, 16, 2, 8, 16}, {32, 16, 1, 16, 16}, {32, 8, 1, 32, 8}});
  }
  // clang-format on
}();

/// The first variant that holds an m by n matrix, or -1.
template <Scalar T>
constexpr int panel_variant(Index m, Index n) {
  for (std::size_t i = 0; i < panel_shapes<T>.size(); ++i) {
    if (m <= panel_shapes<T>[i].height() && n <= panel_shapes<T>[i].cols) {
      return static_cast<int>(i);
    }
  }
  return -1;
}

/// Factors A, and makes the same interchanges in the `left` columns before it.
template <Scalar T>
TEPHRA_EXPORT void factor_panel(Queue& queue, int variant, Batch<T> A, Index left,
                                Pivoting<T> pivoting);

/// The same for any height, a column at a time in global memory.
template <Scalar T>
TEPHRA_EXPORT void factor_streamed(Queue& queue, Batch<T> A, Index left, Pivoting<T> pivoting);

/// Whether a variant can also solve.
template <Scalar T>
constexpr bool can_solve(int variant) {
  return variant >= 0 && panel_shapes<T>[variant].warps == 1;
}

/// Factors a square A and, unless it is singular, overwrites B with the solution of A X = B.
template <Scalar T>
TEPHRA_EXPORT void factor_and_solve(Queue& queue, int variant, Batch<T> A, Pivoting<T> pivoting,
                                    Batch<T> B);

}  // namespace tephra::lu
