#include "control/vendor/lapack.hpp"
#include "magmablas/qr/on_chip.hpp"
#include "src/blas/blas.hpp"
#include "src/common/host_loop.hpp"
#include "src/qr/lanes.hpp"
#include "src/qr/q.hpp"

namespace tephra::qr {
namespace {

template <Scalar T>
void take_laset(Steps& steps, Batch<T> A, T diagonal) {
  steps.take([&](Lane& lane) {
    if (lane.queue != nullptr) {
      blas::laset(*lane.queue, Uplo::full, T(0), diagonal, lane.part(A));
    }
  });
}

/// The step that overwrites reflectors with as many columns of their product.
template <Scalar T>
void take_expansion(const Planner<T>& plan, Steps& steps, Batch<T> V, Batch<T> tau) {
  UpdateShape shape = plan.update(V.rows, V.cols, V.cols);
  shape.slice_c = true;
  steps.take([&](Lane& lane) {
    const Batch<T> W = update_workspace(lane.arena, shape, lane.part(V));
    if (lane.queue != nullptr) {
      expand_reflectors(*lane.queue, shape, lane.part(V), lane.part(tau), W);
    }
  });
}

/// Forms the trailing part that fits on chip, then works back to the first column block by block.
template <Scalar T>
void form(const Planner<T>& plan, Steps& steps, Batch<T> A, Batch<T> tau) {
  const Index nb = plan.q_block(A.cols);
  Index j = 0;
  while (j < tau.rows && !plan.forms_on_chip(A.rows - j, A.cols - j)) {
    j += lesser(nb, tau.rows - j);
  }
  if (j == tau.rows) {
    take_laset(steps, A.tail(j, j), T(1));
  } else {
    steps.take([&](Lane& lane) {
      if (lane.queue != nullptr) {
        ungqr_on_chip(*lane.queue, on_chip_variant<T>(A.rows - j, A.cols - j),
                      lane.part(A.tail(j, j)), lane.part(tau.tail(j, 0)));
      }
    });
  }

  while (j > 0) {
    const Index jb = (j - 1) % nb + 1;
    j -= jb;
    const Batch<T> V = A.sub(j, j, A.rows - j, jb);
    const Batch<T> scalars = tau.sub(j, 0, jb, 1);
    if (const Batch<T> formed = A.tail(j, j + jb); formed.cols > 0) {
      take_laset(steps, formed.sub(0, 0, jb, formed.cols), T(0));
      take_update(plan, steps, Side::left, Op::none, V, scalars, formed);
    }
    take_expansion(plan, steps, V, scalars);
  }
}

template <Scalar T>
auto schedule(const DeviceLimits& device, const tuning::GeqrfTable* table, Batch<T> A,
              Batch<T> tau) {
  const auto whole = Planner<T>::of(device, table, A.count);
  const bool blocked = !whole.forms_on_chip(A.rows, A.cols);
  return Schedule(whole, blocked ? whole.streams(A.rows, A.cols, tau.rows) : 1,
                  workspace_limit<T>(A.rows, A.cols, A.count),
                  [=](const Planner<T>& plan, Steps& steps) { form(plan, steps, A, tau); });
}

}  // namespace

template <Scalar T>
std::size_t ungqr_workspace(const DeviceLimits* device, Batch<T> A, Batch<T> tau,
                            const tuning::GeqrfTable* table) {
  const bool idle = device == nullptr || A.count == 0 || A.cols == 0;
  return idle ? 0 : schedule(*device, table, A, tau).bytes();
}

template <Scalar T>
void ungqr(Queue& queue, Batch<T> A, Batch<T> tau, void* workspace,
           const tuning::GeqrfTable* table) {
  if (A.count == 0 || A.cols == 0) {
    return;
  }
  if (tau.rows == 0) {
    blas::laset(queue, Uplo::full, T(0), T(1), A);
  } else if (queue.runs_kernels()) {
    schedule(queue.limits(), table, A, tau).run(queue, workspace);
  } else {
    for_each_on_host(A.count, [&](Index b) { lapack::ungqr(on_host(A[b]), on_host(tau[b])); });
  }
}

#define TEPHRA_INSTANTIATE(T)                                                   \
  template std::size_t ungqr_workspace(const DeviceLimits*, Batch<T>, Batch<T>, \
                                       const tuning::GeqrfTable*);              \
  template void ungqr(Queue&, Batch<T>, Batch<T>, void*, const tuning::GeqrfTable*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
