// testing_?getrf_batched
#include "testing/frame/lu_problem.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto ours =
    pick<T>(magma_sgetrf_batched, magma_dgetrf_batched, magma_cgetrf_batched, magma_zgetrf_batched);

Subject subject() {
  return {"getrf_batched", precision_of<T>, {"residual", "multiplier"}};
}

void test(Trial& trial) {
  Operand<T> A = trial.input<T>();
  PivotOperand pivots(lesser(A.rows(), A.cols()), A.count());
  Problem problem;
  problem.operands = {&A, &pivots};
  problem.flops = getrf_flops<T>(A.rows(), A.cols());
  problem.errors = [&](Index b) {
    return std::vector{lu_residual(A.initial(b), A.result(b), pivots.host(b)),
                       largest_multiplier(A.result(b))};
  };
  problem.bounds = {residual_bound<T>(trial), (is_complex<T> ? 2 : 1) + residual_bound<T>(trial)};
  bind_calls(problem, subject(), ours, [&](auto getrf) {
    return [&, getrf](magma_int_t* info, magma_queue_t queue) {
      return getrf(A.rows(), A.cols(), A.pointers(), A.ld(), pivots.pointers(), info, A.count(),
                   queue);
    };
  });
  problem.vendor = [&](magma_queue_t queue) {
    const magma_int_t n = A.rows() == A.cols() ? A.rows() : 0;
    return vendor::lu<T>(vendor::LuJob::getrf,
                         {n, A.ld(), A.count(), A.pointers(), pivots.device()}, queue);
  };
  problem.cpu = [&](Index b) { lapack::getrf(A.host(b), pivots.host(b)); };
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
