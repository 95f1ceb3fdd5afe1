#include "control/tuning/dense_table.hpp"

#include <array>

namespace tephra::tuning {
namespace {

struct Row {
  Algorithm algorithm;
  Index from_order;  ///< Of min(m, n). The row holds until the algorithm's next.
  DensePlan plan;
};

// Estimates, not measurements. Our kernels factor a small matrix in a few launches. No row is
// hybrid, since the CPU's panels are far slower than cuSOLVER's on a card like the H100.
constexpr auto rows = std::to_array<Row>({
    {Algorithm::getrf, 0, {Route::gpu, 128}},
    {Algorithm::getrf, 129, {Route::vendor, 128}},
    {Algorithm::getrf, 4096, {Route::vendor, 256}},
    {Algorithm::potrf, 0, {Route::gpu, 128}},
    {Algorithm::potrf, 129, {Route::vendor, 128}},
    {Algorithm::potrf, 4096, {Route::vendor, 512}},
    {Algorithm::geqrf, 0, {Route::gpu, 128}},
    {Algorithm::geqrf, 129, {Route::vendor, 128}},
    {Algorithm::geqp3, 0, {Route::gpu, 32}},
    {Algorithm::hetrf, 0, {Route::gpu, 64}},
    {Algorithm::other, 0, {Route::gpu, 128}},
});

/// Under this m n min(m, n), a host matrix is not worth the copies.
constexpr double least_work_to_copy = 512.0 * 512 * 512;

}  // namespace

DensePlan dense_plan(Algorithm algorithm, Space space, Index m, Index n) {
  const Index order = lesser(m, n);
  DensePlan plan = rows.back().plan;
  for (const Row& row : rows) {
    if (row.algorithm == algorithm && row.from_order <= order) {
      plan = row.plan;
    }
  }
  if (space == Space::host && static_cast<double>(m * n) * order < least_work_to_copy) {
    plan.route = Route::cpu;
  }
  return plan;
}

}  // namespace tephra::tuning
