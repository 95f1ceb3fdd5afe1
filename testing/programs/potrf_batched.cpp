// testing_?potrf_batched
#include <magma_v2.h>

#include <limits>
#include <vector>

#include "testing/frame/cholesky_check.hpp"
#include "testing/frame/cholesky_tester.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto routine =
    pick<T>(magma_spotrf_batched, magma_dpotrf_batched, magma_cpotrf_batched, magma_zpotrf_batched);
using Routine = decltype(+routine);

Subject subject() {
  return {"potrf_batched", precision_of<T>, {"residual"}};
}

void test(Trial& trial) {
  const Uplo uplo = trial.options().uplo;
  Operand<T> A = trial.input<T>();
  require_square(A.layout());
  const auto call = [&](Routine potrf) -> Call {
    return [&, potrf](magma_int_t* info, magma_queue_t queue) {
      return potrf(c_uplo(uplo), A.rows(), A.pointers(), A.ld(), info, A.count(), queue);
    };
  };
  const Problem problem{
      .operands = {&A},
      .flops = potrf_flops<T>(A.rows()),
      .errors =
          [&](Index b) { return std::vector{cholesky_residual(uplo, A.initial(b), A.result(b))}; },
      .bounds = {cholesky_bound(A.rows(), std::numeric_limits<Real<T>>::epsilon(), trial.tol())},
      .ours = call(routine),
      .peer = [&](const Peer& peer) { return call(peer.get<Routine>(subject().symbol())); },
      .vendor = [&](magma_queue_t) { return vendor::posv<T>(uplo, A, nullptr); },
      .cpu = [&](Index b) { lapack::potrf(uplo, A.host(b)); }};
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  using namespace tephra::testing;
  return run_cholesky_tester(argc, argv, subject(), test);
}
