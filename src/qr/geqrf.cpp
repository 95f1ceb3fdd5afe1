#include "src/qr/geqrf.hpp"

#include "control/runtime/workspace.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/qr/on_chip.hpp"
#include "magmablas/qr/streamed.hpp"
#include "magmablas/qr/tall.hpp"
#include "magmablas/qr/update.hpp"
#include "src/qr/geqrf_host.hpp"
#include "src/qr/planner.hpp"

namespace tephra::qr {
namespace {

/// The algorithm: take the planned step on the leading columns, and go on with what remains.
template <Scalar T, class Steps>
void factor(const Planner<T>& plan, Steps& steps, Batch<T> A, Batch<T> tau) {
  while (tau.rows > 0) {
    const Step step = plan.step(A.rows, A.cols);
    const Index k = step.columns == 0 ? tau.rows : lesser<Index>(step.columns, tau.rows);
    const Batch<T> leading_tau = tau.sub(0, 0, k, 1);
    if (step.path == Step::Path::blocked) {
      const Batch<T> panel = A.sub(0, 0, A.rows, k);
      factor(plan, steps, panel, leading_tau);
      steps.update(panel, leading_tau, A.tail(0, k));
    } else {
      steps.reduce(step.path, A, leading_tau);
    }
    A = A.tail(k, k);
    tau = tau.tail(k, 0);
  }
}

/// Takes the steps. They run one after another, so each has the whole workspace.
template <Scalar T>
struct Launches {
  const Planner<T>& plan;
  Queue& queue;
  void* workspace;
  Info* info;  ///< Until a kernel has zeroed it.

  void reduce(Step::Path path, Batch<T> A, Batch<T> tau) {
    if (path == Step::Path::on_chip) {
      geqrf_on_chip(queue, on_chip_variant<T>(A.rows, A.cols), A, tau, info);
    } else if (path == Step::Path::tall) {
      geqrf_tall(queue, tall_variant<T>(plan.device, A.rows, A.cols), A, tau, info);
    } else {
      Arena arena(workspace);
      geqrf_streamed(queue, A, tau,
                     streamed_workspace<T>(arena, plan.streamed_slabs(A.rows), A.count));
      clear_info(queue, info, info == nullptr ? 0 : A.count);
    }
    info = nullptr;
  }

  void update(Batch<T> V, Batch<T> tau, Batch<T> C) {
    Arena arena(workspace);
    const UpdateShape shape = plan.update(C.rows, C.cols, V.cols);
    apply_reflectors(queue, shape, V, tau, C, update_workspace(arena, shape, C));
  }
};

/// Finds the workspace of the hungriest step.
template <Scalar T>
struct Sizes {
  const Planner<T>& plan;
  std::size_t bytes = 0;

  void reduce(Step::Path path, Batch<T> A, Batch<T> /*tau*/) {
    if (path == Step::Path::streamed) {
      Arena arena;
      streamed_workspace<T>(arena, plan.streamed_slabs(A.rows), A.count);
      bytes = greater(bytes, arena.bytes());
    }
  }

  void update(Batch<T> V, Batch<T> /*tau*/, Batch<T> C) {
    Arena arena;
    update_workspace(arena, plan.update(C.rows, C.cols, V.cols), C);
    bytes = greater(bytes, arena.bytes());
  }
};

/// A batch is factored `count` matrices at a time, in `bytes` of workspace.
struct Portion {
  Index count;
  std::size_t bytes;
};

template <Scalar T>
Portion portion(const DeviceLimits& device, const tuning::GeqrfTable& table, Index m, Index n,
                Index count) {
  const double quarter = 0.25 * sizeof(T) * static_cast<double>(m) * static_cast<double>(n) *
                         static_cast<double>(count);
  const auto limit = static_cast<std::size_t>(lesser(quarter + 64e6, 1e9));
  for (;; count = ceil_div<Index>(count, 2)) {
    const Planner<T> plan{device, table, count};
    Sizes<T> sizes{plan};
    factor(plan, sizes, Batch<T>::packed(nullptr, m, n, count),
           Batch<T>::packed(nullptr, lesser(m, n), 1, count));
    if (sizes.bytes <= limit || count == 1) {
      return {count, sizes.bytes};
    }
  }
}

template <Scalar T>
const tuning::GeqrfTable& table_for(const DeviceLimits& device, const tuning::GeqrfTable* forced) {
  return forced != nullptr ? *forced : tuning::geqrf_table(device, precision_of<T>);
}

}  // namespace

template <Scalar T>
std::size_t geqrf_workspace(const DeviceLimits* device, Index m, Index n, Index count,
                            const tuning::GeqrfTable* table) {
  if (device == nullptr || count == 0) {
    return 0;
  }
  return portion<T>(*device, table_for<T>(*device, table), m, n, count).bytes;
}

template <Scalar T>
void geqrf(Queue& queue, Batch<T> A, Batch<T> tau, Info* info, void* workspace,
           const tuning::GeqrfTable* table) {
  if (tau.rows == 0 || A.count == 0) {
    clear_info(queue, info, A.count);
  } else if (!queue.runs_kernels()) {
    geqrf_on_host(A, tau);
    clear_info(queue, info, A.count);
  } else {
    const DeviceLimits& device = queue.limits();
    const tuning::GeqrfTable& advice = table_for<T>(device, table);
    const Planner<T> plan{device, advice, portion<T>(device, advice, A.rows, A.cols, A.count).count};
    for (const auto [first, size] : Blocks{A.count, plan.count}) {
      Launches<T> launches{plan, queue, workspace, info + first};
      factor(plan, launches, A.slice(first, size), tau.slice(first, size));
    }
  }
}

#define TEPHRA_INSTANTIATE(T)                                                        \
  template std::size_t geqrf_workspace<T>(const DeviceLimits*, Index, Index, Index, \
                                          const tuning::GeqrfTable*);               \
  template void geqrf(Queue&, Batch<T>, Batch<T>, Info*, void*, const tuning::GeqrfTable*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
