#include "control/tuning/plans.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "magmablas/cholesky/panel.hpp"
#include "magmablas/eigen/reduce.hpp"
#include "magmablas/lu/panel.hpp"
#include "magmablas/simt/grid.hpp"

namespace tephra::tuning {
namespace {

constexpr Index never = std::numeric_limits<int>::max();
constexpr int most_streams = 4;

int power_of_two(int wanted, int least, int most) {
  return static_cast<int>(std::bit_floor<unsigned>(std::clamp(wanted, least, most)));
}

}  // namespace

template <Scalar T>
GetrfTable amended(GetrfTable plan, const Choice& choice) {
  if (const auto width = choice['b']) {
    plan.narrow = plan.wide = std::clamp(*width / 8, 1, 16) * 8;
  }
  if (const auto columns = choice['u']) {
    plan.tall_bytes = plan.u_bytes = *columns >= 64 ? never : 0;
  }
  if (const auto strips = choice['k']) {
    plan.strip_bytes = *strips != 0 ? 0 : never;
  }
  if (const auto streams = choice['s']) {
    plan.streams = std::clamp(*streams, 1, most_streams);
    plan.rows_per_stream = 1;
    plan.divided_order = 0;
  }
  if (const auto variant = choice['v']; variant && *variant < std::ssize(lu::panel_shapes<T>)) {
    plan.panel_variant = *variant;
  }
  if (choice['r'] == 0) {
    plan.tallest_in_registers = 0;
  }
  if (choice['c'] == 0) {
    plan.tallest_on_chip = 0;
  }
  plan.left_looking_cols = choice['l'].value_or(plan.left_looking_cols);
  if (const auto width = choice['h']) {
    plan.narrowest_sheet = plan.widest_sheet = std::clamp(*width, 8, 128);
  }
  plan.sheet_warps = choice['w'].value_or(plan.sheet_warps);
  plan.sheets_permute = choice['p'] != 0;
  if (const auto eager = choice['e']) {
    plan.eager_order = *eager != 0 ? never : 0;
  }
  if (const auto ahead = choice['a']) {
    plan.look_ahead_order = *ahead != 0 ? 0 : never;
  }
  return plan;
}

PotrfPlan amended(PotrfPlan plan, const Choice& choice) {
  using cholesky::max_warps;
  plan.width = round_up<Index>(greater<Index>(choice['b'].value_or(plan.width), 1), 32);
  plan.warps = std::clamp(choice['w'].value_or(plan.warps), 1, max_warps);
  plan.solve_warps = std::clamp(choice['v'].value_or(plan.solve_warps), 1, max_warps);
  plan.streams = std::clamp(choice['s'].value_or(plan.streams), 1, most_streams);
  plan.in_registers = plan.in_registers && choice['r'] != 0;
  plan.on_chip = choice['c'].value_or(plan.on_chip) != 0;
  plan.narrow = choice['n'].value_or(plan.narrow) != 0;
  return plan;
}

SyevdPlan amended(SyevdPlan plan, const Choice& choice) {
  plan.small = choice['c'].value_or(plan.small) != 0;
  plan.lanes = power_of_two(choice['l'].value_or(plan.lanes), 1, simt::warp_size);
  // A block's share of its multiprocessor goes with its warps.
  const int warps = std::clamp(choice['w'].value_or(plan.warps), 1, eigen::sweep_max_warps);
  plan.shared = plan.shared * warps / plan.warps;
  plan.warps = warps;
  return plan;
}

GesvjPlan amended(GesvjPlan plan, const Choice& choice) {
  plan.by_thread = choice['r'] != 0;
  plan.depth = power_of_two(choice['d'].value_or(plan.depth), 4, 32);
  plan.threads = power_of_two(choice['t'].value_or(plan.threads), 128, 512);
  plan.streams = std::clamp(choice['s'].value_or(plan.streams), 1, most_streams);
  return plan;
}

DensePlan amended(DensePlan plan, Routine routine, const Choice& choice) {
  const char path = choice.path();
  const Route route = path == 'L'                                ? Route::cpu
                      : path == 'H'                              ? Route::hybrid
                      : path == 'G'                              ? Route::gpu
                      : path == 'V' && routine != Routine::getrf ? Route::vendor
                                                                 : plan.route;
  return {route, std::clamp<Index>(choice['b'].value_or(plan.nb), 8, 2048)};
}

#define TEPHRA_INSTANTIATE(T) template GetrfTable amended<T>(GetrfTable, const Choice&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::tuning
