// Tables that force each kernel variant, with shapes that it can take.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "control/core/scalar.hpp"
#include "control/tuning/geqrf_table.hpp"

namespace tephra::test {

using Scalars = ::testing::Types<float, double, Complex<float>, Complex<double>>;

/// One step for matrices of up to `narrow_width` columns, and another for wider ones.
class ForcedTable {
 public:
  ForcedTable(Index narrow_width, tuning::Step narrow, tuning::Step wide, int warps_to_fill);
  explicit ForcedTable(tuning::Step step, int warps_to_fill = 0)
      : ForcedTable(1, step, step, warps_to_fill) {}

  /// Valid while this object stays where it is.
  [[nodiscard]] const tuning::GeqrfTable* get() const;

 private:
  tuning::Section steps_{};
  mutable tuning::GeqrfTable table_;
};

struct Route {
  std::string name;
  ForcedTable table;
  Index m;  ///< The largest shape, if the variant has one.
  Index n;
};

/// A route through every variant that the device can run. On the host back end, which has no
/// variants, a few shapes.
template <Scalar T>
std::vector<Route> all_routes();

}  // namespace tephra::test
