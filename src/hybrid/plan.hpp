// The plan that a routine on one matrix follows: the table's, unless the environment overrides it.
#pragma once

#include <cstddef>
#include <optional>

#include "control/core/scalar.hpp"
#include "control/tuning/dense_table.hpp"

namespace tephra::hybrid {

using tuning::Algorithm;
using tuning::Route;
using Plan = tuning::DensePlan;

/// The route that MAGMA_ROUTE names, if it is set. Throws if there is none of that name.
std::optional<Route> forced_route();

/// Honours MAGMA_ROUTE and MAGMA_BLOCK_SIZE, and throws if the route has no such name. The host
/// back end's own choice is `cpu`. A `vendor` that is not available becomes `gpu`. Without a
/// `precision`, the current device's table has no say.
Plan plan_for(Algorithm algorithm, Space space, Index m, Index n,
              std::optional<Precision> precision = {});

template <class T, Space Where>
Plan plan_for(Algorithm algorithm, Matrix<T, Where> A) {
  return plan_for(algorithm, Where, A.rows, A.cols, precision_of<T>);
}

/// The nearest plan in which the CPU computes nothing.
Plan native(Plan plan);

/// The nearest plan that needs no more than a few panels of memory, which cuSOLVER's may not.
inline Plan own_panels(Plan plan) {
  return {plan.route == Route::vendor ? Route::gpu : plan.route, plan.nb};
}

/// The bytes of device memory that a routine on a host matrix may fill: most of what is free, and
/// no more than MAGMA_DEVICE_MEMORY_KB.
std::size_t device_budget();

}  // namespace tephra::hybrid
