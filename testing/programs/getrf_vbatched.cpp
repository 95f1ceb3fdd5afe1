// testing_?getrf_vbatched. It factors a random leading part of each matrix, of the same
// proportions.
#include <cmath>

#include "testing/frame/lu_problem.hpp"
#include "testing/frame/random.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto ours = pick<T>(magma_sgetrf_vbatched, magma_dgetrf_vbatched, magma_cgetrf_vbatched,
                              magma_zgetrf_vbatched);

Subject subject() {
  return {"getrf_vbatched", precision_of<T>, {"residual"}};
}

void test(Trial& trial) {
  Operand<T> A = trial.input<T>();
  const Index count = A.count();
  PivotOperand pivots(lesser(A.rows(), A.cols()), count);
  Problem problem;
  problem.operands = {&A, &pivots};

  std::vector<Info> sizes(3 * count, A.ld());  // All of m, then of n, then of ldda.
  Random random(1);
  problem.flops = 0;
  for (Index b = 0; b < count; ++b) {
    const double share = random.uniform();
    sizes[b] = static_cast<Info>(std::ceil(share * A.rows()));
    sizes[count + b] = static_cast<Info>(std::ceil(share * A.cols()));
    problem.flops += getrf_flops<T>(sizes[b], sizes[count + b]) / static_cast<double>(count);
  }
  const DeviceBuffer device_sizes(3 * count * Index{sizeof(Info)});
  device_sizes.upload(sizes.data(), nullptr);
  const auto part = [&](auto matrix, Index b) {
    return matrix.sub(0, 0, sizes[b], sizes[count + b]);
  };

  problem.errors = [&](Index b) {
    return std::vector{lu_residual(part(A.initial(b), b), part(A.result(b), b), pivots.host(b))};
  };
  problem.bounds = {residual_bound<T>(trial)};
  bind_calls(problem, subject(), ours, [&](auto getrf) {
    return [&, getrf](magma_int_t* info, magma_queue_t queue) {
      Info* const m = device_sizes.as<Info>();
      return getrf(m, m + count, A.pointers(), m + 2 * count, pivots.pointers(), info, A.count(),
                   queue);
    };
  });
  problem.vendor = [](magma_queue_t) { return std::vector<vendor::Routine>{}; };
  problem.cpu = [&](Index b) { lapack::getrf(part(A.host(b), b), pivots.host(b)); };
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
