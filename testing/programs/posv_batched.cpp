// testing_?posv_batched
#include <magma_v2.h>

#include <limits>
#include <vector>

#include "testing/frame/cholesky_check.hpp"
#include "testing/frame/cholesky_tester.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto routine =
    pick<T>(magma_sposv_batched, magma_dposv_batched, magma_cposv_batched, magma_zposv_batched);
using Routine = decltype(+routine);

Subject subject() {
  return {"posv_batched", precision_of<T>, {"factor", "solution"}};
}

void test(Trial& trial) {
  const Uplo uplo = trial.options().uplo;
  Operand<T> A = trial.input<T>();
  require_square(A.layout());
  Operand<T> B = trial.random<T>("x", A.rows(), trial.options().nrhs);
  const auto call = [&](Routine posv) -> Call {
    return [&, posv](magma_int_t* info, magma_queue_t queue) {
      return posv(c_uplo(uplo), A.rows(), B.cols(), A.pointers(), A.ld(), B.pointers(), B.ld(),
                  info, A.count(), queue);
    };
  };
  const auto errors = [&](Index b) {
    return std::vector{cholesky_residual(uplo, A.initial(b), A.result(b)),
                       hermitian_solve_residual(uplo, A.initial(b), B.initial(b), B.result(b))};
  };
  const double bound =
      cholesky_bound(A.rows(), std::numeric_limits<Real<T>>::epsilon(), trial.tol());
  const Problem problem{
      .operands = {&A, &B},
      .flops = potrf_flops<T>(A.rows()) + potrs_flops<T>(A.rows(), B.cols()),
      .errors = errors,
      .bounds = {bound, bound},
      .ours = call(routine),
      .peer = [&](const Peer& peer) { return call(peer.get<Routine>(subject().symbol())); },
      .vendor = [&](magma_queue_t) { return vendor::posv(uplo, A, &B); },
      .cpu = [&](Index b) { lapack::posv(uplo, A.host(b), B.host(b)); }};
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  using namespace tephra::testing;
  return run_cholesky_tester(argc, argv, subject(), test);
}
