// testing_{s,d}ormqr_batched and testing_{c,z}unmqr_batched: the input's Q on --nrhs vectors.
#include <cstdint>
#include <memory>

#include "testing/frame/dense.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/q_problem.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto ours =
    pick<T>(magma_sormqr_batched, magma_dormqr_batched, magma_cunmqr_batched, magma_zunmqr_batched);

Subject subject() {
  return {is_complex<T> ? "unmqr_batched" : "ormqr_batched", precision_of<T>, {"difference"}};
}

void test(Trial& trial) {
  const Options& options = trial.options();
  const bool left = options.side == Side::left;
  const Op op = options.op == Op::none ? Op::none : Op::adjoint;
  Factored<T> factored(trial);
  Operand<T> V = trial.operand("v", factored.A);
  Operand<T> tau = trial.operand("tau", factored.tau);
  const magma_int_t m = V.rows();
  const magma_int_t k = tau.rows();
  Operand<T> C = trial.random<T>("", left ? m : options.nrhs, left ? options.nrhs : m);
  const auto by_lapack = [&](Index b, HostMatrix<T> target) {
    lapack::unmqr(options.side, op, factored.A[b].sub(0, 0, m, k), tau.initial(b).data, target);
  };

  Problem problem;
  problem.operands = {&C, &V, &tau};
  const double products = static_cast<double>(options.nrhs * k) * (2.0 * m - k);
  problem.flops = flops<T>(products, products);
  problem.errors = [&](Index b) {
    Dense<T> expected(C.rows(), C.cols());
    for_each(expected.view(), [&](T& c, Index i, Index j) { c = C.initial(b)(i, j); });
    by_lapack(b, expected.view());
    return std::vector{relative_difference(C.result(b), expected.cview())};
  };
  problem.bounds = {q_bound<T>(trial, m, k)};
  bind_calls(problem, subject(), ours, [&](auto unmqr) {
    const auto call = [&, unmqr](void* work, int64_t* bytes, magma_int_t* info,
                                 magma_queue_t queue) {
      return unmqr(left ? MagmaLeft : MagmaRight, q_trans<T>(op), C.rows(), C.cols(), k,
                   V.pointers(), V.ld(), tau.pointers(), C.pointers(), C.ld(), work, bytes, info,
                   C.count(), queue);
    };
    // The first run, which is not timed, asks for the workspace.
    return [call, bytes = int64_t{-1}, work = std::shared_ptr<DeviceBuffer>()](
               magma_int_t* info, magma_queue_t queue) mutable {
      if (!work) {
        call(nullptr, &bytes, info, queue);
        work = std::make_shared<DeviceBuffer>(bytes = greater<int64_t>(bytes, 0));
      }
      return call(work->as<void>(), &bytes, info, queue);
    };
  });
  problem.vendor = [&](magma_queue_t) { return vendor::unmqr(options.side, op, V, tau, C); };
  problem.cpu = [&](Index b) { by_lapack(b, C.host(b)); };
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
