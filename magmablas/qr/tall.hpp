// QR of tall panels that fit in the registers of a block or of a cluster, in a single launch.
#pragma once

#include <array>

#include "control/core/error.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/common/layout.hpp"

namespace tephra::qr {

inline constexpr int tall_max_warps = 8;
inline constexpr int tall_max_cluster = 8;

/// What one warp holds in each variant, narrowest first. A launch stacks as many as it needs.
template <Scalar T>
inline constexpr auto tall_layouts = [] {
  constexpr int rows = 64 / sizeof(T);
  return std::to_array<Layout>({{32, 1, rows, 8}, {16, 2, rows, 8}, {8, 4, rows, 8}});
}();

/// The first variant that holds an m by n matrix on this device, or -1.
template <Scalar T>
constexpr int tall_variant(const DeviceLimits& device, Index m, Index n) {
  const Index warps = Index{tall_max_warps} * lesser(device.max_cluster_size, tall_max_cluster);
  return first_that(tall_layouts<T>,
                    [=](Layout l) { return m <= warps * l.height() && n <= l.width(); });
}

/// Reduces the first `tau.rows` columns of each matrix and applies their reflectors to the rest.
/// Zeroes `info` unless it is null.
template <Scalar T>
TEPHRA_EXPORT void geqrf_tall(Queue& queue, int variant, Batch<T> A, Batch<T> tau, Info* info);

}  // namespace tephra::qr
