#include "src/hybrid/plan.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string>
#include <string_view>

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"
#include "control/tuning/advice.hpp"
#include "control/tuning/plans.hpp"
#include "control/vendor/device_solver.hpp"
#include "src/common/environment.hpp"

namespace tephra::hybrid {
namespace {

using tuning::Routine;

// In the order of Route and of Algorithm.
constexpr std::array route_names{"cpu", "hybrid", "gpu", "vendor"};
constexpr std::array algorithm_names{"getrf", "potrf", "geqrf", "geqp3", "hetrf", "tf32", "blas3"};
constexpr std::array tuned_routines{Routine::getrf, Routine::potrf, Routine::geqrf};

/// Tables are measured on square matrices.
bool is_tuned(Algorithm algorithm, Index m, Index n) {
  return static_cast<std::size_t>(algorithm) < tuned_routines.size() &&
         greater(m, n) <= 2 * lesser(m, n);
}

/// For the log.
std::string path(Plan plan) {
  const bool blocks = plan.route == Route::hybrid || plan.route == Route::gpu;
  return std::string("route ") + route_names.at(static_cast<std::size_t>(plan.route)) +
         (blocks ? ", blocked by " + std::to_string(plan.nb) : "");
}

}  // namespace

std::optional<Route> forced_route() {
  const char* value = std::getenv("MAGMA_ROUTE");
  if (value == nullptr || *value == '\0') {
    return std::nullopt;
  }
  if (const auto* found = std::ranges::find(route_names, std::string_view(value));
      found != route_names.end()) {
    return static_cast<Route>(found - route_names.begin());
  }
  throw Error(ErrorCode::illegal_value,
              "MAGMA_ROUTE is '" + std::string(value) + "', not cpu, hybrid, gpu or vendor");
}

Plan plan_for(Algorithm algorithm, Space space, Index m, Index n,
              std::optional<Precision> precision) {
  const std::optional<Route> forced = forced_route();
  Plan plan = tuning::dense_plan(algorithm, space, m, n);
  std::string chooser(tuning::by_rules);
  if (!backend().runs_kernels()) {
    plan.route = Route::cpu;
    chooser = tuning::by_host;
  } else if (precision && plan.route != Route::cpu && is_tuned(algorithm, m, n)) {
    const DeviceLimits& device = backend().limits(backend().current_device());
    const Routine routine = tuned_routines.at(static_cast<std::size_t>(algorithm));
    const tuning::Advice advice(device, routine, *precision, {m, n}, true);
    plan = amended(plan, routine, advice.choice());
    chooser = advice.chooser();
  }
  plan = {forced.value_or(plan.route), positive_setting("MAGMA_BLOCK_SIZE", narrow<int>(plan.nb))};
  if (plan.route == Route::vendor && !vendor::has_solver(m, n)) {
    plan.route = Route::gpu;
  }
  if (tuning::logging() && m > 0 && n > 0) {
    const std::string name = algorithm_names.at(static_cast<std::size_t>(algorithm));
    tuning::log(precision ? static_cast<char>(*precision) + name : name, {m, n}, path(plan),
                forced ? "MAGMA_ROUTE" : chooser);
  }
  return plan;
}

Plan native(Plan plan) {
  const bool on_cpu = plan.route == Route::cpu || plan.route == Route::hybrid;
  if (on_cpu && tuning::logging()) {
    std::fputs("tephra: a _native routine takes route gpu instead\n", stderr);
  }
  return {on_cpu ? Route::gpu : plan.route, plan.nb};
}

std::size_t device_budget() {
  const auto cap = static_cast<std::size_t>(
      positive_setting("MAGMA_DEVICE_MEMORY_KB", std::numeric_limits<int>::max()));
  // The host back end copies nothing, and its free memory does not count the file cache.
  const std::size_t free =
      backend().runs_kernels() ? backend().memory_usage().free / 10 * 9 : cap << 10;
  return lesser(free, cap << 10);
}

}  // namespace tephra::hybrid
