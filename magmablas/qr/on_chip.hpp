// QR of matrices that fit in the registers of one block, in a single launch.
#pragma once

#include <array>

#include "control/core/error.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/qr/layout.hpp"

namespace tephra::qr {

/// The variants that are compiled, cheapest first. Those less than a memory sector deep are the
/// tiny ones, which pass through shared memory.
template <Scalar T>
inline constexpr auto on_chip_layouts = [] {
  if constexpr (sizeof(T) == 4) {
    return std::to_array<Layout>({{1, 1, 4, 4}, {1, 1, 8, 8}, {4, 2, 4, 8}, {8, 8, 8, 8}});
  } else if constexpr (sizeof(T) == 8) {
    return std::to_array<Layout>({{1, 1, 4, 4}, {1, 2, 8, 4}, {4, 2, 4, 8}, {8, 8, 8, 8}});
  } else {
    return std::to_array<Layout>({{1, 2, 4, 2}, {2, 2, 4, 4}, {4, 4, 4, 4}, {8, 16, 8, 4}});
  }
}();

/// The first variant that holds an m by n matrix, or -1.
template <Scalar T>
constexpr int on_chip_variant(Index m, Index n) {
  return first_that(on_chip_layouts<T>, [=](Layout l) { return m <= l.height() && n <= l.width(); });
}

/// Reduces the first `tau.rows` columns of each matrix and applies their reflectors to the rest.
/// Zeroes `info` unless it is null.
template <Scalar T>
TEPHRA_EXPORT void geqrf_on_chip(Queue& queue, int variant, Batch<T> A, Batch<T> tau, Info* info);

}  // namespace tephra::qr
