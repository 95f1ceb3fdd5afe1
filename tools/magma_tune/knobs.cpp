#include "tools/magma_tune/knobs.hpp"

#include <initializer_list>

#include "control/tuning/plans.hpp"
#include "control/tuning/selection.hpp"
#include "control/vendor/device_solver.hpp"
#include "magmablas/cholesky/panel.hpp"
#include "magmablas/cholesky/resident.hpp"
#include "magmablas/cholesky/small.hpp"
#include "magmablas/eigen/team_shape.hpp"
#include "magmablas/lu/panel.hpp"
#include "magmablas/lu/strip_update.hpp"
#include "magmablas/svd/tiny.hpp"
#include "src/lu/on_chip.hpp"
#include "src/qr/planner.hpp"

namespace tephra::tuner {
namespace {

using Knobs = std::vector<Knob>;
using tuning::Step;
using Path = Step::Path;

/// `letter` with each of `values` from `least` to `most` but the one that it has `now`.
Knob knob(bool has_effect, char letter, Index now, std::initializer_list<int> values,
          Index least = 0, Index most = 9999) {
  Knob settings;
  for (const int value : values) {
    if (has_effect && value != now && least <= value && value <= most) {
      settings.emplace_back(letter, value);
    }
  }
  return settings;
}

Knob toggle(bool has_effect, char letter, bool now) {
  return knob(has_effect, letter, now ? 1 : 0, {0, 1});
}

template <Scalar T>
Knobs geqrf_knobs(const DeviceLimits& device, Shape shape, const Choice& choice) {
  const auto [m, n, count] = shape;
  const tuning::Section only{Routine::geqrf_batched, precision_of<T>, {1}, {1}, {1}, {{choice}}};
  const qr::Planner<T> plan{device, {&only}, count};
  Knob steps;
  const auto offer = [&, m = m, n = n](Path path, int columns, bool gram_panel = false) {
    const Step step{path, static_cast<std::uint8_t>(columns), gram_panel};
    if (plan.allows(step, m, n) && plan.takes_gram(step, m, columns) == gram_panel &&
        step != plan.step(m, n)) {
      steps.push_back(step.choice());
    }
  };
  for (const Path path : {Path::on_chip, Path::tall, Path::streamed, Path::gram}) {
    offer(path, 0);
  }
  for (int columns = 16; columns <= 64 && columns < lesser(m, n); columns += 16) {
    offer(Path::on_chip, columns);
  }
  for (const int width : {8, 16, 32, 64}) {
    const bool too_narrow = width < 32 && n > Index{8} * width && m > Index{2} * width;
    const bool too_wide = width > 16 && m <= width / 2;
    if (!too_narrow && !too_wide) {
      offer(Path::blocked, width);
    }
    if (width >= 32 && n / 4 >= width) {
      offer(Path::blocked, width, true);
    }
  }
  return {steps};
}

template <Scalar T>
Batch<T> sizes_of(Shape shape) {
  return Batch<T>::packed(nullptr, shape.m, shape.n, shape.count);
}

/// What LU does first.
template <Scalar T>
struct GetrfRoute {
  tuning::GetrfTable plan;
  bool in_registers;
  bool on_chip;
  lu::LeftLookingShape sheets;  ///< Of the whole, if it has a width.
  bool eager;
  Index width;

  GetrfRoute(const DeviceLimits& device, Shape shape, const Choice& choice)
      : plan(tuning::amended<T>({}, choice)),
        in_registers(shape.m <= plan.tallest_in_registers &&
                     lu::panel_variant<T>(shape.m, shape.n) >= 0),
        on_chip(lu::goes_on_chip(device, plan, sizes_of<T>(shape))),
        sheets(lu::left_looking_shape(device, plan, sizes_of<T>(shape))),
        eager(lesser(shape.m, shape.n) <= plan.eager_order),
        width(lesser(eager ? plan.narrow : plan.wide, lu::update_depth<T>)) {}
};

template <Scalar T>
Knobs getrf_knobs(const DeviceLimits& device, Shape shape, const Choice& choice) {
  const GetrfRoute<T> route(device, shape, choice);
  const Index k = lesser(shape.m, shape.n);
  const bool off_chip = !route.in_registers && !route.on_chip;
  const bool blocked = off_chip && route.sheets.width == 0;
  const bool has_panel = lu::panel_variant<T>(shape.m, shape.n) >= 0;
  const bool fits = lu::goes_on_chip(device, {}, sizes_of<T>(shape));

  Knob kernels;
  for (int v = lu::panel_variant<T>(shape.m, shape.n) + 1;
       route.in_registers && v < std::ssize(lu::panel_shapes<T>); ++v) {
    if (shape.m <= lu::panel_shapes<T>[v].height() && shape.n <= lu::panel_shapes<T>[v].cols) {
      kernels.emplace_back('v', v);
    }
  }
  const bool long_sweep = blocked && k > route.width;
  return {toggle(has_panel && fits, 'r', route.in_registers),
          kernels,
          toggle(fits && !route.in_registers, 'c', route.on_chip),
          knob(off_chip, 'l', route.plan.left_looking_cols, {0, 128, 256}, 0, 2 * shape.n - 1),
          knob(blocked, 'b', route.width, {32, 64, 96, 128}, k > 128 ? 64 : 0,
               lesser<Index>(2 * k - 1, lu::update_depth<T>)),
          knob(off_chip && k > 32, 'h', route.sheets.width, {32, 48, 64}),
          knob(off_chip && shape.m <= 512, 'w', route.sheets.warps, {2, 4, 8}, shape.m / 128),
          toggle(off_chip && k > 128, 'p', route.plan.sheets_permute),
          toggle(long_sweep && k <= 256, 'e', route.eager),
          knob(long_sweep && shape.count > 4, 's', choice['s'].value_or(0), {1, 2, 4}),
          toggle(long_sweep && !route.eager && shape.count <= 128, 'a',
                 k >= route.plan.look_ahead_order),
          knob(blocked && shape.n > route.width + 32, 'u', choice['u'].value_or(0), {32, 64}),
          knob(long_sweep && lu::has_room_for_strips(device) && lu::is_deep<T>(route.width), 'k',
               choice['k'].value_or(-1), {0, 1})};
}

template <Scalar T>
tuning::PotrfPlan potrf_plan(const DeviceLimits& device, Shape shape, const Choice& choice) {
  return amended(
      tuning::potrf_plan(device, precision_of<T>, Uplo::lower, shape.n, shape.count, false),
      choice);
}

template <Scalar T>
Knobs potrf_knobs(const DeviceLimits& device, Shape shape, const Choice& choice) {
  const tuning::PotrfPlan plan = potrf_plan<T>(device, shape, choice);
  const Index n = shape.n;
  const bool small = cholesky::small_variant<T>(n) >= 0;
  const bool by_block = !small || !plan.in_registers;
  const Index width = lesser(plan.width, round_up<Index>(n, cholesky::strip_height));
  return {
      toggle(small, 'r', plan.in_registers),
      knob(by_block, 'b', width, {64, 96, 128, 160, 192, 256, 384, 512}, lesser<Index>(n / 4, 128),
           n + 31),
      toggle(by_block && cholesky::can_reside<T>(device, lesser(n, width)), 'c', plan.on_chip),
      knob(by_block, 'w', plan.warps, {1, 2, 3, 4, 8}, 1, 2 * width / cholesky::strip_height - 1),
      toggle(by_block && !plan.on_chip && cholesky::panel_steps<T>.size() > 1, 'n', plan.narrow),
      knob(n > width, 'v', plan.solve_warps, {2, 4, 8}),
      knob(n > width && shape.count > 1, 's', plan.streams, {1, 2, 4})};
}

template <Scalar T>
Knobs syevd_knobs(const DeviceLimits& device, Shape shape, const Choice& choice) {
  const Index n = shape.n;
  const auto plan = amended(tuning::syevd_plan(device, precision_of<T>, n, shape.count), choice);
  const auto team = eigen::TeamShape::fitting<T>(device, n, plan.lanes);
  const bool on_chip = plan.small && team.exists();
  return {toggle(team.exists() && n >= 16 && n <= 64, 'c', on_chip),
          knob(on_chip, 'l', team.lanes, {1, 2, 4, 8, 16, 32}, ceil_div<Index>(n, 4), 2 * n - 1),
          knob(!on_chip, 'w', plan.warps, {1, 2, 4, 8, 16}, n / 128, n / 8)};
}

template <Scalar T>
Knobs gesvj_knobs(const DeviceLimits& device, Shape shape, const Choice& choice) {
  const Index n = shape.n;
  const auto plan = amended(tuning::gesvj_plan(device, precision_of<T>, n, shape.count), choice);
  const bool tiny = n <= svd::tiny_order<T>;
  const bool by_teams = !tiny || !plan.by_thread;
  return {toggle(tiny, 'r', plan.by_thread),
          knob(by_teams, 'd', plan.depth, {4, 8, 16, 32}, n / 16, 2 * n - 1),
          knob(n > 64, 't', plan.threads, {256, 512}),
          knob(by_teams && shape.count > 16, 's', plan.streams, {1, 2})};
}

Knobs dense_knobs(Routine routine, Index n, const Choice& choice) {
  using tuning::Algorithm;
  using tuning::Route;
  const Algorithm algorithm = routine == Routine::geqrf   ? Algorithm::geqrf
                              : routine == Routine::getrf ? Algorithm::getrf
                                                          : Algorithm::potrf;
  const tuning::DensePlan plan =
      amended(tuning::dense_plan(algorithm, Space::device, n, n), routine, choice);
  Knob routes;
  for (const char path : {'G', 'V', 'H', 'L'}) {
    if (amended(plan, routine, Choice(path)).route != plan.route &&
        (path != 'V' || vendor::has_solver(n, n))) {
      routes.emplace_back(path);
    }
  }
  const bool blocked = plan.route == Route::gpu || plan.route == Route::hybrid;
  return {routes, knob(blocked, 'b', plan.nb, {32, 64, 128, 256, 512, 1024},
                       lesser<Index>(n / 16, 128), n)};
}

}  // namespace

Knobs knobs_of(const DeviceLimits& device, const Problem& problem, const Choice& choice) {
  return with_scalar(problem.precision, [&]<Scalar T>(T) {
    switch (problem.routine) {
      case Routine::geqrf_batched:
        return geqrf_knobs<T>(device, problem.shape, choice);
      case Routine::getrf_batched:
        return getrf_knobs<T>(device, problem.shape, choice);
      case Routine::potrf_batched:
        return potrf_knobs<T>(device, problem.shape, choice);
      case Routine::syevd_batched:
        return syevd_knobs<T>(device, problem.shape, choice);
      case Routine::gesvj_batched:
        return gesvj_knobs<T>(device, problem.shape, choice);
      default:
        return dense_knobs(problem.routine, problem.shape.n, choice);
    }
  });
}

Pass next_pass(const DeviceLimits& device, const Problem& problem, Index m, Index n) {
  const Choice choice =
      tuning::table_for(device).choice(problem.routine, problem.precision, problem.shape);
  const Pass unblocked{n, 2 * n};
  return with_scalar(problem.precision, [&]<Scalar T>(T) -> Pass {
    if (problem.routine == Routine::geqrf_batched) {
      const Step step = qr::Planner<T>::of(device, nullptr, problem.shape.count).step(m, n);
      const Index columns = step.path == Path::streamed ? 1 : step.columns == 0 ? n : step.columns;
      return {columns, step.path == Path::blocked ? columns : unblocked.step};
    }
    if (problem.routine == Routine::getrf_batched) {
      const GetrfRoute<T> route(device, problem.shape, choice);
      // A left-looking sheet reads the earlier ones, which is half of a right-looking sweep.
      return route.in_registers       ? unblocked
             : route.on_chip          ? Pass{n, lu::resident_step}
             : route.sheets.width > 0 ? Pass{Index{2} * route.sheets.width, lu::resident_step}
                                      : Pass{route.width, lu::resident_step};
    }
    const tuning::PotrfPlan plan = potrf_plan<T>(device, problem.shape, choice);
    const auto& steps = cholesky::panel_steps<T>;
    return plan.in_registers && cholesky::small_variant<T>(problem.shape.n) >= 0
               ? unblocked
               : Pass{plan.width, (plan.narrow ? steps.back() : steps.front()).width};
  });
}

}  // namespace tephra::tuner
