#include "src/eigen/syevd.hpp"

#include <optional>

#include "control/runtime/workspace.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/eigen/reduce.hpp"
#include "magmablas/eigen/results.hpp"
#include "magmablas/eigen/small.hpp"
#include "src/common/parts.hpp"
#include "src/eigen/divide_and_conquer.hpp"
#include "src/eigen/on_host.hpp"
#include "src/qr/q.hpp"

namespace tephra::eigen {
namespace {

using tuning::SyevdPlan;

/// The block for a sweep of that order, with as much of the matrix in shared memory as fits.
template <Scalar T>
Finisher finisher(const DeviceLimits& device, const SyevdPlan& plan, int order) {
  const std::size_t room = lesser(plan.shared, device.shared_per_block);
  Finisher block{order, plan.warps};
  while (block.held < order &&
         Finisher{order, plan.warps, block.held + tile_order}.bytes<T>() <= room) {
    block.held += tile_order;
  }
  return block;
}

template <Scalar T>
void tridiagonalize(Queue& queue, const SyevdPlan& plan, const Problems<T>& problems,
                    const Reduction<T>& reduction) {
  begin_reduction(queue, problems, reduction);
  pivot(queue, reduction, 0);
  for (int j = 0; j + 1 < problems.A.rows; ++j) {
    if (const int order = reduction.swept(j);
        order <= plan.block_order &&
        Finisher{order, plan.warps}.bytes<T>() <= queue.limits().shared_per_block) {
      finish_reduction(queue, reduction, j, finisher<T>(queue.limits(), plan, order));
      return;
    }
    sweep_patches(queue, reduction, j, plan.patch_warps);
    pivot(queue, reduction, j + 1);
  }
}

/// The matrices that are solved together, with their workspace.
template <Scalar T>
class Round {
 public:
  Round(Arena& arena, const DeviceLimits& device, const SyevdPlan& plan,
        const Problems<T>& problems)
      : plan_(plan),
        problems_(problems),
        reduction_(Reduction<T>::carve(arena, problems.A.rows, problems.A.count, plan.patch,
                                       problems.info)) {
    if (problems.vectors) {
      tree_.emplace(arena, device, plan, problems.A.rows, problems.A.count);
      q_work_ = arena.take<std::byte>(static_cast<Index>(
          qr::unmqr_workspace(&device, Side::left, Op::none, reduction_.V, problems.A)));
    }
  }

  void solve(Queue& queue) const {
    tridiagonalize(queue, plan_, problems_, reduction_);
    if (!tree_) {
      bisect(queue, reduction_.result, problems_.W);
      return;
    }
    deliver(queue, reduction_.result, tree_->solve(queue, reduction_.result), problems_);
    qr::unmqr(queue, Side::left, Op::none, reduction_.V, reduction_.tau, problems_.A, q_work_);
  }

 private:
  SyevdPlan plan_;
  Problems<T> problems_;
  Reduction<T> reduction_;
  std::optional<DivideAndConquer<Real<T>>> tree_;
  std::byte* q_work_ = nullptr;
};

template <Scalar T>
void solve_in_rounds(Queue& queue, const SyevdPlan& plan, const Problems<T>& problems) {
  const Index total = problems.A.count;
  const auto bytes_for = [&](Index count) {
    Arena counter;
    const Round<T> rehearsal(counter, queue.limits(), plan, problems.slice(0, count));
    return counter.bytes();
  };
  const Parts parts = parts_within(plan.workspace, total, total, bytes_for);
  const Scratch scratch(queue, parts.bytes);
  for (const auto [first, count] : Blocks{total, parts.size}) {
    Arena arena(scratch.data());
    Round<T>(arena, queue.limits(), plan, problems.slice(first, count)).solve(queue);
  }
}

}  // namespace

template <Scalar T>
void syevd(Queue& queue, const Problems<T>& problems, const SyevdPlan* forced) {
  const Index n = problems.A.rows;
  if (n == 0 || problems.A.count == 0) {
    clear_info(queue, problems.info, problems.A.count);
    return;
  }
  if (!queue.runs_kernels()) {
    for_each_on_host(problems.A.count,
                     [&](Index b) { problems.info[b] = solve_on_host(problems, b); });
    return;
  }
  const SyevdPlan plan =
      forced != nullptr ? *forced
                        : tuning::syevd_plan(queue.limits(), precision_of<T>, n, problems.A.count);
  if (const auto team = TeamShape::fitting<T>(queue.limits(), n, plan.lanes);
      plan.small && team.exists()) {
    solve_small(queue, team, problems);
  } else {
    solve_in_rounds(queue, plan, problems);
  }
}

#define TEPHRA_INSTANTIATE(T) template void syevd(Queue&, const Problems<T>&, const SyevdPlan*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::eigen
