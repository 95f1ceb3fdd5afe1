// Where the QR of a batch in host memory does its work.
#pragma once

#include <array>

#include "control/tuning/dense_table.hpp"

namespace tephra::tuning {

struct HostBatchPlan {
  Route route;     ///< `cpu` for its cores alone, `gpu` to stream all of it, `hybrid` for both.
  Index cpu_part;  ///< On the route `hybrid`, the cores get one matrix in this many.
};

/// The plan for `count` m by n matrices. It depends on nothing else, so that results repeat.
constexpr HostBatchPlan host_batch_plan(Index m, Index n, Index count) {
  struct Row {
    Index from_order;  ///< Of min(m, n). The row holds until the next.
    HostBatchPlan plan;
  };
  // Estimates, not measurements, for 16 cores and PCIe 5. The link bounds the GPU at every order,
  // whereas the cores' time for a byte grows with the order.
  constexpr auto rows = std::to_array<Row>(
      {{0, {Route::hybrid, 4}}, {65, {Route::hybrid, 8}}, {257, {Route::gpu, 16}}});
  /// Under this many elements in all, the cores finish before a round trip does.
  constexpr double least_to_stream = 1 << 18;

  HostBatchPlan plan = rows.front().plan;
  for (const Row& row : rows) {
    plan = row.from_order <= lesser(m, n) ? row.plan : plan;
  }
  if (static_cast<double>(m * n) * static_cast<double>(count) < least_to_stream) {
    plan.route = Route::cpu;
  }
  return plan;
}

}  // namespace tephra::tuning
