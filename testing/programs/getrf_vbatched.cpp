// testing_?getrf_vbatched. It factors a random leading part of each matrix, of the same
// proportions.
#include "testing/frame/lu_problem.hpp"
#include "testing/frame/random_parts.hpp"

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

  const RandomParts parts(A.layout());
  problem.flops = parts.mean(getrf_flops<T>);
  problem.errors = [&](Index b) {
    return std::vector{
        lu_residual(parts.of(A.initial(b), b), parts.of(A.result(b), b), pivots.host(b))};
  };
  problem.bounds = {residual_bound<T>(trial)};
  bind_calls(problem, subject(), ours, [&](auto getrf) {
    return [&, getrf](magma_int_t* info, magma_queue_t queue) {
      return getrf(parts.rows(), parts.cols(), A.pointers(), parts.lds(), pivots.pointers(), info,
                   A.count(), queue);
    };
  });
  problem.vendor = [](magma_queue_t) { return std::vector<vendor::Routine>{}; };
  problem.cpu = [&](Index b) { lapack::getrf(parts.of(A.host(b), b), pivots.host(b)); };
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
