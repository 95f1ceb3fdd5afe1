#include "control/vendor/lapack.hpp"
#include "magmablas/qr/apply_short.hpp"
#include "src/common/host_loop.hpp"
#include "src/qr/lanes.hpp"
#include "src/qr/q.hpp"

namespace tephra::qr {
namespace {

template <Scalar T>
void apply(const Planner<T>& plan, Steps& steps, Side side, Op op, Batch<T> V, Batch<T> tau,
           Batch<T> C) {
  const bool left = side == Side::left;
  const Index vectors = left ? C.cols : C.rows;
  if (plan.applies_in_one_launch(V.rows, vectors)) {
    steps.take([&](Lane& lane) {
      if (lane.queue != nullptr) {
        apply_short(*lane.queue, apply_short_variant(V.rows), side, op, lane.part(V),
                    lane.part(tau), lane.part(C));
      }
    });
    return;
  }

  // Q = H_1 H_2 ... H_k, so the first reflector acts first in Q^H C and in C Q.
  const bool forward = left == (op != Op::none);
  const Index nb = plan.q_block(vectors);
  const Index blocks = ceil_div(V.cols, nb);
  for (Index block = 0; block < blocks; ++block) {
    const Index j = (forward ? block : blocks - 1 - block) * nb;
    const Index jb = lesser(nb, V.cols - j);
    take_update(plan, steps, side, op, V.sub(j, j, V.rows - j, jb), tau.sub(j, 0, jb, 1),
                left ? C.tail(j, 0) : C.tail(0, j));
  }
}

template <Scalar T>
auto schedule(const DeviceLimits& device, const tuning::GeqrfTable* table, Side side, Op op,
              Batch<T> V, Batch<T> tau, Batch<T> C) {
  const auto whole = Planner<T>::of(device, table, C.count);
  return Schedule(
      whole, whole.streams(C.rows, C.cols, V.cols), workspace_limit<T>(V.rows, V.cols, V.count),
      [=](const Planner<T>& plan, Steps& steps) { apply(plan, steps, side, op, V, tau, C); });
}

template <Scalar T>
bool nothing_to_do(const Batch<T>& V, const Batch<T>& C) {
  return V.cols == 0 || C.rows == 0 || C.cols == 0 || C.count == 0;
}

}  // namespace

template <Scalar T>
std::size_t unmqr_workspace(const DeviceLimits* device, Side side, Op op, Batch<T> V, Batch<T> C,
                            const tuning::GeqrfTable* table) {
  const bool idle = device == nullptr || nothing_to_do(V, C);
  return idle ? 0 : schedule(*device, table, side, op, V, {}, C).bytes();
}

template <Scalar T>
void unmqr(Queue& queue, Side side, Op op, Batch<T> V, Batch<T> tau, Batch<T> C, void* workspace,
           const tuning::GeqrfTable* table) {
  if (nothing_to_do(V, C)) {
    return;
  }
  if (queue.runs_kernels()) {
    schedule(queue.limits(), table, side, op, V, tau, C).run(queue, workspace);
  } else {
    for_each_on_host(C.count, [&](Index b) {
      lapack::unmqr(side, op, on_host(V[b]), tau[b].data, on_host(C[b]));
    });
  }
}

#define TEPHRA_INSTANTIATE(T)                                                             \
  template std::size_t unmqr_workspace(const DeviceLimits*, Side, Op, Batch<T>, Batch<T>, \
                                       const tuning::GeqrfTable*);                        \
  template void unmqr(Queue&, Side, Op, Batch<T>, Batch<T>, Batch<T>, void*,              \
                      const tuning::GeqrfTable*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
