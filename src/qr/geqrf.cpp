#include "src/qr/geqrf.hpp"

#include <string>

#include "control/tuning/advice.hpp"
#include "control/vendor/lapack.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/qr/gram_panel.hpp"
#include "magmablas/qr/on_chip.hpp"
#include "magmablas/qr/streamed.hpp"
#include "magmablas/qr/tall.hpp"
#include "src/common/host_loop.hpp"
#include "src/qr/lanes.hpp"

namespace tephra::qr {
namespace {

using Path = Step::Path;

/// The step that reduces the first tau.rows columns with one of the unblocked kernels.
template <Scalar T>
void take_reduction(const Planner<T>& plan, Steps& steps, Path path, Batch<T> all, Batch<T> all_tau,
                    Info* all_info) {
  steps.take([&](Lane& lane) {
    const Index slabs = path == Path::streamed ? plan.streamed_slabs(all.rows) : 0;
    const Batch<T> records = streamed_workspace<T>(lane.arena, slabs, lane.count);
    if (lane.queue == nullptr) {
      return;
    }
    const Batch<T> A = lane.part(all);
    const Batch<T> tau = lane.part(all_tau);
    Info* const info = lane.part(all_info);
    if (path == Path::on_chip) {
      geqrf_on_chip(*lane.queue, on_chip_variant<T>(A.rows, A.cols), A, tau, info);
    } else if (path == Path::tall) {
      geqrf_tall(*lane.queue, tall_variant<T>(plan.device, A.rows, A.cols), A, tau, info);
    } else {
      geqrf_streamed(*lane.queue, A, tau, records);
      clear_info(*lane.queue, info, info == nullptr ? 0 : A.count);
    }
  });
}

template <Scalar T>
void factor(const Planner<T>& plan, Steps& steps, Batch<T> A, Batch<T> tau, Info* info);

/// The step that factors the well-conditioned panels from their Gram matrices. Only the device
/// knows which those are, so the steps for the others are launched in any case, on a view that
/// hides the finished ones.
template <Scalar T>
void take_gram(const Planner<T>& plan, Steps& steps, Batch<T> all, Batch<T> all_tau,
               Info* all_info) {
  steps.take([&](Lane& lane) {
    Batch<T> A = lane.part(all);
    const Batch<T> tau = lane.part(all_tau);
    Info* const cols_of = lane.arena.take<Info>(lane.count);
    const auto W = gram_workspace(lane.arena, plan.gram_slabs(A.rows, A.cols), A);
    if (lane.queue != nullptr) {
      geqrf_gram(*lane.queue, A, tau, W, cols_of);
    }
    A.cols_of = cols_of;
    Planner<T> cautious = plan;
    cautious.well_conditioned = false;
    lane.nest([&](Steps& inner) { factor(cautious, inner, A, tau, lane.part(all_info)); });
  });
}

/// Takes the planned step on the leading columns, and goes on with what remains. The first kernel
/// zeroes `info`.
template <Scalar T>
void factor(const Planner<T>& plan, Steps& steps, Batch<T> A, Batch<T> tau, Info* info) {
  for (; tau.rows > 0; info = nullptr) {
    const Step step = plan.step(A.rows, A.cols);
    const Index k = step.columns == 0 ? tau.rows : lesser<Index>(step.columns, tau.rows);
    const Batch<T> leading_tau = tau.sub(0, 0, k, 1);
    if (step.path == Path::blocked) {
      const Batch<T> panel = A.sub(0, 0, A.rows, k);
      (plan.takes_gram(step, A.rows, k) ? take_gram<T> : factor<T>)(plan, steps, panel, leading_tau,
                                                                    info);
      take_update(plan, steps, Side::left, Op::adjoint, panel, leading_tau, A.tail(0, k));
    } else if (step.path == Path::gram) {
      take_gram(plan, steps, A, tau, info);
    } else {
      take_reduction(plan, steps, step.path, A, leading_tau, info);
    }
    A = A.tail(k, k);
    tau = tau.tail(k, 0);
  }
}

template <Scalar T>
auto schedule(const DeviceLimits& device, const tuning::GeqrfTable* table, Batch<T> A, Batch<T> tau,
              Info* info) {
  const auto whole = Planner<T>::of(device, table, A.count);
  const bool blocked = whole.step(A.rows, A.cols).path == Path::blocked;
  return Schedule(whole, blocked ? whole.streams(A.rows, A.cols, tau.rows) : 1,
                  workspace_limit<T>(A.rows, A.cols, A.count),
                  [=](const Planner<T>& plan, Steps& steps) { factor(plan, steps, A, tau, info); });
}

/// For the log: the first step, and that of its panel.
template <Scalar T>
std::string path(const Planner<T>& plan, Index m, Index n) {
  const Step step = plan.step(m, n);
  const std::string columns = std::to_string(step.columns);
  const std::string gram = "from the Gram matrix";
  if (step.path == Path::blocked) {
    const Index k = lesser<Index>(step.columns, m);
    return "blocked by " + columns + ", panel " +
           (plan.takes_gram(step, m, k) ? gram : path(plan, m, k));
  }
  const std::string kernel = step.path == Path::on_chip ? "on chip"
                             : step.path == Path::tall  ? "tall"
                             : step.path == Path::gram  ? gram
                                                        : "streamed";
  return step.columns == 0 ? kernel : kernel + " for " + columns + " columns";
}

}  // namespace

template <Scalar T>
std::size_t geqrf_workspace(const DeviceLimits* device, Index m, Index n, Index count,
                            const tuning::GeqrfTable* table) {
  if (device == nullptr || count == 0) {
    return 0;
  }
  return schedule(*device, table, Batch<T>::packed(nullptr, m, n, count),
                  Batch<T>::packed(nullptr, lesser(m, n), 1, count), nullptr)
      .bytes();
}

template <Scalar T>
void geqrf(Queue& queue, Batch<T> A, Batch<T> tau, Info* info, void* workspace,
           const tuning::GeqrfTable* table) {
  tuning::Advice(queue, tuning::Routine::geqrf_batched, A).log([&] {
    return path(Planner<T>::of(queue.limits(), table, A.count), A.rows, A.cols);
  });
  if (tau.rows == 0 || A.count == 0) {
    clear_info(queue, info, A.count);
  } else if (!queue.runs_kernels()) {
    for_each_on_host(A.count, [&](Index b) { lapack::geqrf(on_host(A[b]), tau[b].data); });
    clear_info(queue, info, A.count);
  } else {
    schedule(queue.limits(), table, A, tau, info).run(queue, workspace);
  }
}

#define TEPHRA_INSTANTIATE(T)                                                       \
  template std::size_t geqrf_workspace<T>(const DeviceLimits*, Index, Index, Index, \
                                          const tuning::GeqrfTable*);               \
  template void geqrf(Queue&, Batch<T>, Batch<T>, Info*, void*, const tuning::GeqrfTable*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
