#include "src/hybrid/plan.hpp"

#include <cstdlib>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"
#include "control/vendor/device_solver.hpp"
#include "src/common/environment.hpp"

namespace tephra::hybrid {

std::optional<Route> forced_route() {
  const char* value = std::getenv("MAGMA_ROUTE");
  if (value == nullptr || *value == '\0') {
    return std::nullopt;
  }
  constexpr std::pair<std::string_view, Route> names[] = {{"cpu", Route::cpu},
                                                          {"hybrid", Route::hybrid},
                                                          {"gpu", Route::gpu},
                                                          {"vendor", Route::vendor}};
  for (const auto& [name, route] : names) {
    if (name == value) {
      return route;
    }
  }
  throw Error(ErrorCode::illegal_value,
              "MAGMA_ROUTE is '" + std::string(value) + "', not cpu, hybrid, gpu or vendor");
}

Plan plan_for(Algorithm algorithm, Space space, Index m, Index n) {
  const Plan tuned = tuning::dense_plan(algorithm, space, m, n);
  const Route route = forced_route().value_or(backend().runs_kernels() ? tuned.route : Route::cpu);
  return {route == Route::vendor && !vendor::has_solver(m, n) ? Route::gpu : route,
          positive_setting("MAGMA_BLOCK_SIZE", narrow<int>(tuned.nb))};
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
