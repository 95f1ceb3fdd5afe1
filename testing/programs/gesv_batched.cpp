// testing_?gesv_batched
#include "testing/frame/flops.hpp"
#include "testing/frame/lu_problem.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto ours =
    pick<T>(magma_sgesv_batched, magma_dgesv_batched, magma_cgesv_batched, magma_zgesv_batched);

Subject subject() {
  return {"gesv_batched", precision_of<T>, {"residual"}};
}

void test(Trial& trial) {
  Operand<T> A = trial.input<T>();
  Operand<T> B = right_hand_sides(A, trial.options().nrhs);
  const magma_int_t n = A.rows();
  PivotOperand pivots(n, A.count());
  Problem problem;
  problem.operands = {&A, &pivots, &B};
  problem.flops = getrf_flops<T>(n, n) + flops<T>(n, n - 1) * n * B.cols();
  problem.errors = [&](Index b) {
    return std::vector{solve_residual(Op::none, A.initial(b), B.result(b), B.initial(b))};
  };
  problem.bounds = {residual_bound<T>(trial)};
  bind_calls(problem, subject(), ours, [&](auto gesv) {
    return [&, gesv](magma_int_t* info, magma_queue_t queue) {
      return gesv(n, B.cols(), A.pointers(), A.ld(), pivots.pointers(), B.pointers(), B.ld(), info,
                  A.count(), queue);
    };
  });
  problem.vendor = [&](magma_queue_t queue) {
    return vendor::lu<T>(
        vendor::LuJob::gesv,
        {n, A.ld(), A.count(), A.pointers(), pivots.device(), B.pointers(), B.cols()}, queue);
  };
  problem.cpu = [&](Index b) {
    lapack::getrf(A.host(b), pivots.host(b));
    lapack::getrs(A.result(b), pivots.host(b), B.host(b));
  };
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
