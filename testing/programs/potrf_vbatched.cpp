// testing_?potrf_vbatched, on leading blocks of the input whose orders are uniform in 1 to n.
#include <magma_v2.h>

#include <limits>
#include <vector>

#include "testing/frame/cholesky_check.hpp"
#include "testing/frame/cholesky_tester.hpp"
#include "testing/frame/random.hpp"

namespace tephra::testing {
namespace {

using T = SCALAR;

constexpr auto routine = pick<T>(magma_spotrf_vbatched, magma_dpotrf_vbatched,
                                 magma_cpotrf_vbatched, magma_zpotrf_vbatched);
using Routine = decltype(+routine);

Subject subject() {
  return {"potrf_vbatched", precision_of<T>, {"residual"}};
}

DeviceBuffer on_device(const std::vector<magma_int_t>& sizes) {
  DeviceBuffer buffer(std::ssize(sizes) * Index{sizeof(magma_int_t)});
  buffer.upload(sizes.data(), nullptr);
  return buffer;
}

void test(Trial& trial) {
  const Uplo uplo = trial.options().uplo;
  Operand<T> A = trial.input<T>();
  require_square(A.layout());
  Random random(1);
  std::vector<magma_int_t> orders(A.count());
  double flops = 0;
  for (magma_int_t& order : orders) {
    order = A.rows() == 0 ? 0 : 1 + static_cast<magma_int_t>(random.below(A.rows()));
    flops += potrf_flops<T>(order) / A.count();
  }
  const DeviceBuffer n = on_device(orders);
  const DeviceBuffer ld = on_device(std::vector(orders.size(), A.ld()));

  const auto call = [&](Routine potrf) -> Call {
    return [&, potrf](magma_int_t* info, magma_queue_t queue) {
      return potrf(c_uplo(uplo), n.as<magma_int_t>(), A.pointers(), ld.as<magma_int_t>(), info,
                   A.count(), queue);
    };
  };
  const auto part = [&](auto matrix, Index b) { return matrix.sub(0, 0, orders[b], orders[b]); };
  const auto errors = [&](Index b) {
    return std::vector{cholesky_residual(uplo, part(A.initial(b), b), part(A.result(b), b))};
  };
  const Problem problem{
      .operands = {&A},
      .flops = flops,
      .errors = errors,
      .bounds = {cholesky_bound(A.rows(), std::numeric_limits<Real<T>>::epsilon(), trial.tol())},
      .ours = call(routine),
      .peer = [&](const Peer& peer) { return call(peer.get<Routine>(subject().symbol())); },
      // The vendor has no variable sizes. Its user would factor every matrix at the largest order.
      .vendor = [&](magma_queue_t) { return vendor::posv<T>(uplo, A, nullptr); },
      .cpu = [&](Index b) { lapack::potrf(uplo, part(A.host(b), b)); }};
  trial.run(problem);
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) {
  using namespace tephra::testing;
  return run_cholesky_tester(argc, argv, subject(), test);
}
