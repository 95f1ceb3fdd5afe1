// testing_?geqrf_vbatched. It factors a random leading part of each matrix, of like proportions.
#include <limits>

#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/frame/random_parts.hpp"
#include "testing/frame/tester.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto ours = pick<T>(magma_sgeqrf_vbatched, magma_dgeqrf_vbatched, magma_cgeqrf_vbatched,
                              magma_zgeqrf_vbatched);

Subject subject() {
  return {"geqrf_vbatched", precision_of<T>, {"residual", "orthogonality"}};
}

void test(Trial& trial) {
  Operand<T> A = trial.input<T>();
  Operand<T> tau = trial.output<T>("tau", lesser(A.rows(), A.cols()));
  const RandomParts parts(A.layout());

  Problem problem;
  problem.operands = {&A, &tau};
  problem.flops = parts.mean(geqrf_flops<T>);
  problem.errors = [&](Index b) {
    const QrErrors found =
        qr_errors(parts.of(A.initial(b), b), parts.of(A.result(b), b), tau.result(b).data);
    return std::vector{found.residual, found.orthogonality};
  };
  const QrErrors bounds =
      qr_bounds(A.rows(), A.cols(), std::numeric_limits<Real<T>>::epsilon(), trial.tol());
  problem.bounds = {bounds.residual, bounds.orthogonality};
  bind_calls(problem, subject(), ours, [&](auto geqrf) {
    return [&, geqrf](magma_int_t* info, magma_queue_t queue) {
      return geqrf(parts.rows(), parts.cols(), A.pointers(), parts.lds(), tau.pointers(), info,
                   A.count(), queue);
    };
  });
  problem.vendor = [](magma_queue_t) { return std::vector<vendor::Routine>{}; };
  problem.cpu = [&](Index b) { lapack::geqrf(parts.of(A.host(b), b), tau.host(b).data); };
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
