// testing_?geqrf_batched
#include <magma_v2.h>

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/pick.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/frame/tester.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto geqrf =
    pick<T>(magma_sgeqrf_batched, magma_dgeqrf_batched, magma_cgeqrf_batched, magma_zgeqrf_batched);
using Geqrf = decltype(+geqrf);
using GeqrfWork = decltype(pick<T>(magma_sgeqrf_batched_work, magma_dgeqrf_batched_work,
                                   magma_cgeqrf_batched_work, magma_zgeqrf_batched_work));

Subject subject() {
  return {"geqrf_batched", precision_of<T>, {"residual", "orthogonality"}};
}

Call plain_call(Geqrf routine, const Operand<T>& A, const Operand<T>& tau) {
  return [routine, &A, &tau](magma_int_t* info, magma_queue_t queue) {
    return routine(A.rows(), A.cols(), A.pointers(), A.ld(), tau.pointers(), info, A.count(),
                   queue);
  };
}

/// The peer at its best: with its workspace allocated beforehand, if it can be.
Call peer_call(const Peer& peer, const Operand<T>& A, const Operand<T>& tau) {
  const auto routine = peer.find<GeqrfWork>(subject().symbol() + "_work");
  if (routine == nullptr) {
    return plain_call(peer.get<Geqrf>(subject().symbol()), A, tau);
  }

  magma_int_t bytes = -1;
  const magma_int_t status = routine(A.rows(), A.cols(), nullptr, A.ld(), nullptr, nullptr, nullptr,
                                     &bytes, A.count(), peer.queue());
  if (status != MAGMA_SUCCESS) {
    return [status](magma_int_t*, magma_queue_t) { return status; };
  }
  bytes = greater(bytes, 0);
  const auto work = std::make_shared<DeviceBuffer>(bytes);
  return [=, &A, &tau](magma_int_t* info, magma_queue_t queue) mutable {
    return routine(A.rows(), A.cols(), A.pointers(), A.ld(), tau.pointers(), info, work->as<void>(),
                   &bytes, A.count(), queue);
  };
}

void test(Trial& trial) {
  Operand<T> A = trial.input<T>();
  Operand<T> tau = trial.output<T>("tau", lesser(A.rows(), A.cols()));
  const auto errors = [&](Index b) {
    const QrErrors found = qr_errors(A.initial(b), A.result(b), tau.result(b).data);
    return std::vector{found.residual, found.orthogonality};
  };
  const QrErrors bounds =
      qr_bounds(A.rows(), A.cols(), std::numeric_limits<Real<T>>::epsilon(), trial.tol());

  const Problem problem{.operands = {&A, &tau},
                        .flops = geqrf_flops<T>(A.rows(), A.cols()),
                        .errors = errors,
                        .bounds = {bounds.residual, bounds.orthogonality},
                        .ours = plain_call(geqrf, A, tau),
                        .peer = [&](const Peer& peer) { return peer_call(peer, A, tau); },
                        .vendor = [&](magma_queue_t queue) { return vendor::geqrf(A, tau, queue); },
                        .cpu = [&](Index b) { lapack::geqrf(A.host(b), tau.host(b).data); }};
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  return tephra::testing::run_tester(argc, argv, tephra::testing::subject(), tephra::testing::test);
}
