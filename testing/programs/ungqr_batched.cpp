// testing_{s,d}orgqr_batched and testing_{c,z}ungqr_batched, against LAPACK's Q.
#include <stdexcept>

#include "testing/frame/dense.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/q_problem.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto ours =
    pick<T>(magma_sorgqr_batched, magma_dorgqr_batched, magma_cungqr_batched, magma_zungqr_batched);

Subject subject() {
  return {is_complex<T> ? "ungqr_batched" : "orgqr_batched", precision_of<T>, {"difference"}};
}

void test(Trial& trial) {
  Factored<T> factored(trial);
  Operand<T> Q = trial.operand("", factored.A);
  Operand<T> tau = trial.operand("tau", factored.tau);
  if (Q.rows() < Q.cols()) {
    throw std::invalid_argument("Q cannot be wider than it is tall");
  }

  Problem problem;
  problem.operands = {&Q, &tau};
  problem.flops = geqrf_flops<T>(Q.rows(), Q.cols());
  problem.errors = [&](Index b) {
    Dense<T> expected(Q.rows(), Q.cols());
    for_each(expected.view(), [&](T& q, Index i, Index j) { q = Q.initial(b)(i, j); });
    lapack::ungqr(expected.view(), tau.initial(b).data);
    return std::vector{relative_difference(Q.result(b), expected.cview())};
  };
  problem.bounds = {q_bound<T>(trial, Q.rows(), Q.cols())};
  bind_calls(problem, subject(), ours, [&](auto ungqr) {
    return [&, ungqr](magma_int_t* info, magma_queue_t queue) {
      return ungqr(Q.rows(), Q.cols(), Q.cols(), Q.pointers(), Q.ld(), tau.pointers(), info,
                   Q.count(), queue);
    };
  });
  problem.vendor = [&](magma_queue_t) { return vendor::ungqr(Q, tau); };
  problem.cpu = [&](Index b) { lapack::ungqr(Q.host(b), tau.initial(b).data); };
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
