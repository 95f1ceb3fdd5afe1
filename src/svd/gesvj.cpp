// One-sided Jacobi on the adjoint of a triangular factor, after Drmac and Veselic.
//
// Let G be A or A^H, whichever is tall, with its columns sorted, and G = Q R. Rotations from the
// right turn R^H into W diag(S), so W holds G's right singular vectors. They are not accumulated:
// the left vectors are the Q of G W, whose R is diag(S) up to signs and to epsilon |A|. Both sets
// come from Householder reflectors, and so are orthonormal whatever the rank.
#include "src/svd/gesvj.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "control/runtime/workspace.hpp"
#include "control/tuning/advice.hpp"
#include "control/tuning/plans.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/svd/columns.hpp"
#include "magmablas/svd/tiny.hpp"
#include "src/blas/blas.hpp"
#include "src/common/parts.hpp"
#include "src/common/streams.hpp"
#include "src/qr/geqrf.hpp"
#include "src/qr/q.hpp"
#include "src/svd/host.hpp"
#include "src/svd/teams.hpp"

namespace tephra::svd {
namespace {

/// The decomposition of `count` matrices at a time, in workspace of its own.
template <Scalar T>
class Solver {
 public:
  Solver(Arena& arena, const DeviceLimits& device, const tuning::GesvjPlan& plan, Batch<T> A,
         const Factors<T>& factors)
      : A_(A),
        op_(A.rows < A.cols ? Op::adjoint : Op::none),
        tall_(factors.of_tall(A)),
        sweeps_(plan.sweeps),
        route_(route_for<T>(device, plan, tall_.S.rows)) {
    const Index m = greater(A.rows, A.cols);
    const Index n = tall_.S.rows;
    const Index count = A.count;
    F_ = Batch<T>::packed(arena.take<T>(m * n * count), m, n, count);
    G_ = is_wanted(tall_.U) ? Batch<T>::packed(arena.take<T>(m * n * count), m, n, count) : F_;
    W_ = F_.sub(0, 0, n, n);
    tau_ = Batch<T>::packed(arena.take<T>(n * count), n, 1, count);
    how_ = {arena.take<int>(n * count), arena.take<int>(n * count),
            arena.take<Scaling<Real<T>>>(count)};
    negative_ = arena.take<bool>(n * count);
    qr_info_ = arena.take<Info>(count);
    qr_work_ = arena.take<std::byte>(static_cast<Index>(std::max(
        {qr::geqrf_workspace<T>(&device, m, n, count), qr::ungqr_workspace(&device, F_, tau_),
         qr::geqrf_workspace<T>(&device, n, n, count), qr::ungqr_workspace(&device, W_, tau_)})));
    if (!route_.on_chip()) {
      tournament_.emplace(arena, route_.teams, n, count);
    }
  }

  void run(Queue& queue, Info* info) const {
    const auto& [U, S, V] = tall_;
    arrange(queue, op_, A_, G_, F_, how_, info);
    qr::geqrf(queue, F_, tau_, qr_info_, qr_work_);

    const Sweeps<T> sweeps{W_, how_.scalings, S, info, sweeps_, is_wanted(U) || is_wanted(V)};
    if (tournament_) {
      sweep_in_rounds(queue, route_.teams, sweeps, *tournament_);
    } else {
      sweep_on_chip(queue, route_.teams, route_.matrices, sweeps);
    }

    if (sweeps.kept) {
      qr::geqrf(queue, W_, tau_, qr_info_, qr_work_);
      qr::ungqr(queue, W_, tau_, qr_work_);
    }
    if (is_wanted(V)) {
      restore_rows(queue, W_, how_.order, V);
    }
    if (is_wanted(U)) {
      blas::gemm(queue, Op::none, Op::none, T(1), G_, W_, T(0), U);
      qr::geqrf(queue, U, tau_, qr_info_, qr_work_);
      note_signs(queue, U, negative_);
      qr::ungqr(queue, U, tau_, qr_work_);
      apply_signs(queue, negative_, U);
    }
  }

 private:
  Batch<T> A_;
  Op op_;
  Factors<T> tall_;  ///< Those of G.
  int sweeps_;
  Route route_;

  Batch<T> G_;
  Batch<T> F_;  ///< G's factors.
  Batch<T> W_;  ///< In the place of R.
  Batch<T> tau_;
  Arrangement<Real<T>> how_{};
  bool* negative_ = nullptr;
  Info* qr_info_ = nullptr;
  std::byte* qr_work_ = nullptr;
  std::optional<Tournament<T>> tournament_;
};

/// Deals parts of the batch to the streams in turn.
template <Scalar T>
void solve_in_parts(Queue& queue, const tuning::GesvjPlan& plan, Batch<T> A,
                    const Factors<T>& factors, Info* info) {
  const auto solver = [&](Arena& arena, Index first, Index count) {
    return Solver<T>(arena, queue.limits(), plan, A.slice(first, count),
                     factors.slice(first, count));
  };
  const auto bytes_for = [&](Index count) {
    Arena arena;
    solver(arena, 0, count);
    return arena.bytes();
  };
  const auto wanted = lesser<Index>(lesser(plan.streams, Streams::most), A.count);
  const Parts parts =
      parts_within(plan.workspace / wanted, A.count, ceil_div(A.count, wanted), bytes_for);
  const auto fitting = static_cast<Index>(plan.workspace / greater<std::size_t>(parts.bytes, 1));
  const auto used = std::clamp<Index>(fitting, 1, wanted);

  const Scratch memory(queue, used * parts.bytes);
  Streams streams(queue, used);
  for (const auto [first, count] : Blocks{A.count, parts.size}) {
    const auto i = static_cast<int>(first / parts.size % used);
    Arena arena(static_cast<std::byte*>(memory.data()) + i * parts.bytes);
    solver(arena, first, count).run(streams[i], info + first);
  }
}

}  // namespace

template <Scalar T>
void gesvj(Queue& queue, Batch<T> A, const Factors<T>& factors, Info* info,
           const tuning::GesvjPlan* forced) {
  const Index n = factors.S.rows;
  if (n == 0 || A.count == 0) {
    clear_info(queue, info, A.count);
    return;
  }
  const tuning::Advice advice(queue, tuning::Routine::gesvj_batched, A,
                              A.rows >= A.cols && is_wanted(factors.U));
  if (!queue.runs_kernels()) {
    advice.log_on_cpu();
    gesvj_on_host(A, factors, info);
    return;
  }
  const auto by_rules = tuning::gesvj_plan(queue.limits(), precision_of<T>, n, A.count);
  const tuning::GesvjPlan plan = forced != nullptr ? *forced : amended(by_rules, advice.choice());
  const bool tiny = plan.by_thread && greater(A.rows, A.cols) <= tiny_order<T>;
  advice.log([&] {
    return tiny ? "by one thread"
                : "by teams, depth " + std::to_string(plan.depth) + ", streams " +
                      std::to_string(plan.streams);
  });
  if (tiny) {
    gesvj_tiny(queue, A, factors, info, plan.sweeps);
  } else {
    solve_in_parts(queue, plan, A, factors, info);
  }
}

#define TEPHRA_INSTANTIATE(T) \
  template void gesvj(Queue&, Batch<T>, const Factors<T>&, Info*, const tuning::GesvjPlan*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::svd
