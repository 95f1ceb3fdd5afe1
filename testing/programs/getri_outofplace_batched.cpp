// testing_?getri_outofplace_batched. All are given our factors, and only the inverse is timed.
#include "testing/frame/dense.hpp"
#include "testing/frame/lu_problem.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto ours = pick<T>(magma_sgetri_outofplace_batched, magma_dgetri_outofplace_batched,
                              magma_cgetri_outofplace_batched, magma_zgetri_outofplace_batched);

Subject subject() {
  return {"getri_outofplace_batched", precision_of<T>, {"residual"}};
}

void test(Trial& trial) {
  Operand<T> A = trial.input<T>();
  Operand<T> X = right_hand_sides(A, A.rows());
  const magma_int_t n = A.rows();
  PivotOperand pivots(n, A.count());
  {
    magma_device_t device = 0;
    magma_getdevice(&device);
    const Library library(device);
    const DeviceBuffer info(A.count() * Index{sizeof(Info)});
    A.restore_on_device();
    pick<T>(magma_sgetrf_batched, magma_dgetrf_batched, magma_cgetrf_batched, magma_zgetrf_batched)(
        n, n, A.pointers(), A.ld(), pivots.pointers(), info.as<Info>(), A.count(), library.queue());
    library.wait();
    A.fetch();
    pivots.fetch();
  }

  Problem problem;
  problem.operands = {&X};
  problem.flops = 2 * getrf_flops<T>(n, n);
  problem.errors = [&](Index b) {
    return std::vector{inverse_residual(A.initial(b), X.result(b))};
  };
  problem.bounds = {residual_bound<T>(trial)};
  bind_calls(problem, subject(), ours, [&](auto getri) {
    return [&, getri](magma_int_t* info, magma_queue_t queue) {
      return getri(n, A.pointers(), A.ld(), pivots.pointers(), X.pointers(), X.ld(), info,
                   A.count(), queue);
    };
  });
  problem.vendor = [&](magma_queue_t queue) {
    return vendor::lu<T>(vendor::LuJob::getri,
                         {n, A.ld(), A.count(), A.pointers(), pivots.device(), X.pointers(), n},
                         queue);
  };
  problem.cpu = [&](Index b) {
    for_each(X.host(b), [](T& x, Index i, Index j) { x = T(i == j ? 1 : 0); });
    lapack::getrs(A.result(b), pivots.host(b), X.host(b));
  };
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
