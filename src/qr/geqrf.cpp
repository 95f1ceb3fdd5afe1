#include "src/qr/geqrf.hpp"

#include <array>
#include <optional>
#include <span>

#include "control/runtime/side_queue.hpp"
#include "control/runtime/workspace.hpp"
#include "control/vendor/lapack.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/qr/on_chip.hpp"
#include "magmablas/qr/streamed.hpp"
#include "magmablas/qr/tall.hpp"
#include "magmablas/qr/update.hpp"
#include "src/common/host_loop.hpp"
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

/// Part of a batch, on a queue of its own. Its steps run in order, so each has all its workspace.
struct Lane {
  Queue* queue;
  Index first;
  Index count;
  void* workspace;
};

/// Takes each step in every lane.
template <Scalar T>
struct Launches {
  const Planner<T>& plan;
  std::span<const Lane> lanes;
  Info* info;  ///< Until a kernel has zeroed it.

  void reduce(Step::Path path, Batch<T> all, Batch<T> all_tau) {
    for (const auto& [queue, first, count, workspace] : lanes) {
      const Batch<T> A = all.slice(first, count);
      const Batch<T> tau = all_tau.slice(first, count);
      Info* const stale = info == nullptr ? nullptr : info + first;
      if (path == Step::Path::on_chip) {
        geqrf_on_chip(*queue, on_chip_variant<T>(A.rows, A.cols), A, tau, stale);
      } else if (path == Step::Path::tall) {
        geqrf_tall(*queue, tall_variant<T>(plan.device, A.rows, A.cols), A, tau, stale);
      } else {
        Arena arena(workspace);
        geqrf_streamed(*queue, A, tau,
                       streamed_workspace<T>(arena, plan.streamed_slabs(A.rows), count));
        clear_info(*queue, stale, stale == nullptr ? 0 : count);
      }
    }
    info = nullptr;
  }

  void update(Batch<T> V, Batch<T> tau, Batch<T> all) {
    const UpdateShape shape = plan.update(all.rows, all.cols, V.cols);
    for (const auto& [queue, first, count, workspace] : lanes) {
      const Batch<T> C = all.slice(first, count);
      Arena arena(workspace);
      apply_reflectors(*queue, shape, V.slice(first, count), tau.slice(first, count), C,
                       update_workspace(arena, shape, C));
    }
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

constexpr int max_lanes = 4;

/// A batch goes through `lanes` lanes, `count` matrices at a time, each with `bytes` of workspace.
struct Division {
  int lanes;
  Index count;
  std::size_t bytes;
};

template <Scalar T>
Division divide(const DeviceLimits& device, const tuning::GeqrfTable& table, Index m, Index n,
                Index count) {
  const double quarter = 0.25 * sizeof(T) * static_cast<double>(m) * static_cast<double>(n) *
                         static_cast<double>(count);
  const auto limit = static_cast<std::size_t>(lesser(quarter + 64e6, 1e9));
  int lanes = lesser(Planner<T>{device, table, count}.streams(m, n), max_lanes);
  for (count = ceil_div<Index>(count, lanes);;) {
    const Planner<T> plan{device, table, count};
    Sizes<T> sizes{plan};
    factor(plan, sizes, Batch<T>::packed(nullptr, m, n, count),
           Batch<T>::packed(nullptr, lesser(m, n), 1, count));
    if (lanes * sizes.bytes <= limit || lanes * count == 1) {
      return {lanes, count, sizes.bytes};
    }
    lanes = count == 1 ? 1 : lanes;
    count = ceil_div<Index>(count, 2);
  }
}

template <Scalar T>
void geqrf_on_device(Queue& queue, Batch<T> A, Batch<T> tau, Info* info, std::byte* workspace,
                     const tuning::GeqrfTable& table) {
  const Division division = divide<T>(queue.limits(), table, A.rows, A.cols, A.count);
  const Planner<T> plan{queue.limits(), table, division.count};

  std::array<std::optional<SideQueue>, max_lanes> sides;
  std::array<Lane, max_lanes> lanes{};
  for (int i = 0; i < division.lanes; ++i) {
    lanes[i].queue = i == 0 ? &queue : &sides[i].emplace(queue).queue();
    lanes[i].workspace = workspace + i * division.bytes;
  }
  for (Index first = 0; first < A.count;) {
    std::size_t busy = 0;
    for (; std::cmp_less(busy, division.lanes) && first < A.count; ++busy) {
      lanes[busy].first = first;
      lanes[busy].count = lesser(division.count, A.count - first);
      first += division.count;
    }
    Launches<T> launches{plan, std::span(lanes).first(busy), info};
    factor(plan, launches, A, tau);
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
  const Division division = divide<T>(*device, table_for<T>(*device, table), m, n, count);
  return division.lanes * division.bytes;
}

template <Scalar T>
void geqrf(Queue& queue, Batch<T> A, Batch<T> tau, Info* info, void* workspace,
           const tuning::GeqrfTable* table) {
  if (tau.rows == 0 || A.count == 0) {
    clear_info(queue, info, A.count);
  } else if (!queue.runs_kernels()) {
    for_each_on_host(A.count, [&](Index b) { lapack::geqrf(on_host(A[b]), tau[b].data); });
    clear_info(queue, info, A.count);
  } else {
    geqrf_on_device(queue, A, tau, info, static_cast<std::byte*>(workspace),
                    table_for<T>(queue.limits(), table));
  }
}

#define TEPHRA_INSTANTIATE(T)                                                       \
  template std::size_t geqrf_workspace<T>(const DeviceLimits*, Index, Index, Index, \
                                          const tuning::GeqrfTable*);               \
  template void geqrf(Queue&, Batch<T>, Batch<T>, Info*, void*, const tuning::GeqrfTable*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
