#include "control/tuning/potrf_table.hpp"

namespace tephra::tuning {

PotrfPlan potrf_plan(const DeviceLimits&, Precision, Index n, Index, bool) {
  return {true, n <= 256 ? 256 : 128, n <= 128 ? 2 : 4, 4, n <= 256 ? 1 : 2};
}

}  // namespace tephra::tuning
