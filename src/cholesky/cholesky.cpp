#include "src/cholesky/cholesky.hpp"

#include <string>

#include "control/runtime/workspace.hpp"
#include "control/tuning/advice.hpp"
#include "control/tuning/plans.hpp"
#include "control/vendor/lapack_cholesky.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/cholesky/panel.hpp"
#include "magmablas/cholesky/resident.hpp"
#include "magmablas/cholesky/small.hpp"
#include "magmablas/common/survivors.hpp"
#include "src/blas/blas.hpp"
#include "src/common/host_loop.hpp"
#include "src/common/streams.hpp"

namespace tephra::cholesky {
namespace {

using tuning::PotrfPlan;

/// The m by n block at (i, j) of the lower triangle, or its mirror image in the upper.
template <Scalar T>
Batch<T> block(Uplo uplo, const Batch<T>& A, Index i, Index j, Index m, Index n) {
  return uplo == Uplo::lower ? A.sub(i, j, m, n) : A.sub(j, i, n, m);
}

/// One step of the right-looking algorithm: columns j to j + jb - 1, and their share of the rest.
template <Scalar T>
void eliminate(Queue& queue, const PotrfPlan& plan, Uplo uplo, Batch<T> A, Info* info, Index j,
               Index jb) {
  const Index rest = A.rows - j - jb;
  const int variant = plan.narrow ? static_cast<int>(panel_steps<T>.size()) - 1 : 0;
  if (plan.on_chip && can_reside<T>(queue.limits(), jb)) {
    factor_resident(queue, plan.warps, uplo, A.sub(j, j, jb, jb), info, j);
  } else {
    factor_diagonal(queue, {variant, plan.warps}, plan.mixed, uplo, A.sub(j, j, jb, jb), info, j);
  }
  if (rest > 0) {
    solve_panel(queue, {variant, plan.solve_warps}, uplo, block(uplo, A, j, j, jb + rest, jb));
    blas::herk(queue, uplo, uplo == Uplo::lower ? Op::none : Op::adjoint, Real<T>(-1),
               block(uplo, A, j + jb, j, rest, jb), Real<T>(1), A.tail(j + jb, j + jb));
  }
}

/// A sliver of a last panel would cost as many launches as a whole one, so the others take it up.
Index panel_width(const PotrfPlan& plan, Index n) {
  const Index panels = n / plan.width;
  const bool sliver = panels > 0 && panels <= 4 && n % plan.width <= plan.width / 4;
  return sliver ? round_up<Index>(ceil_div(n, panels), strip_height) : plan.width;
}

template <Scalar T>
void potrf_blocked(Queue& queue, const PotrfPlan& plan, Uplo uplo, Batch<T> A, Info* info) {
  Streams streams(queue, lesser<Index>(plan.streams, A.count));
  for (const Blocks::Block panel : Blocks{A.rows, panel_width(plan, A.rows)}) {
    streams.share(A.count, [&](Queue& own, Index first, Index count) {
      eliminate(own, plan, uplo, A.slice(first, count), info + first, panel.first, panel.size);
    });
  }
}

/// For the log.
template <Scalar T>
std::string path(const PotrfPlan& plan, Index n) {
  if (plan.in_registers && small_variant<T>(n) >= 0) {
    return "in registers";
  }
  const Index width = panel_width(plan, n);
  return (n <= width ? "one block" : "blocked by " + std::to_string(width)) +
         (plan.on_chip ? " on chip" : "") + ", warps " + std::to_string(plan.warps) + ", streams " +
         std::to_string(plan.streams);
}

}  // namespace

template <Scalar T>
void potrf(Queue& queue, Uplo uplo, Batch<T> A, Info* info, const PotrfPlan* forced) {
  if (A.rows == 0 || A.count == 0) {
    clear_info(queue, info, A.count);
    return;
  }
  const tuning::Advice advice(queue, tuning::Routine::potrf_batched, A, !A.varies());
  const PotrfPlan by_rules =
      tuning::potrf_plan(queue.limits(), precision_of<T>, uplo, A.rows, A.count, A.varies());
  const PotrfPlan plan = forced != nullptr ? *forced : amended(by_rules, advice.choice());
  advice.log([&] { return path<T>(plan, A.rows); });
  if (!queue.runs_kernels()) {
    for_each_on_host(A.count, [&](Index b) { info[b] = lapack::potrf(uplo, on_host(A[b])); });
    return;
  }
  if (const int variant = small_variant<T>(A.rows); plan.in_registers && variant >= 0) {
    potrf_small(queue, variant, uplo, A, info);
  } else {
    potrf_blocked(queue, plan, uplo, A, info);
  }
}

template <Scalar T>
void potrs(Queue& queue, Uplo uplo, Batch<T> A, Batch<T> B) {
  const bool lower = uplo == Uplo::lower;
  for (const Op op : {lower ? Op::none : Op::adjoint, lower ? Op::adjoint : Op::none}) {
    blas::trsm(queue, Side::left, uplo, op, Diag::non_unit, T(1), A, B);
  }
}

template <Scalar T>
void posv(Queue& queue, Uplo uplo, Batch<T> A, Batch<T> B, Info* info) {
  constexpr Index most_at_once = Index{1} << 22;
  const Index solves = B.rows == 0 || B.cols == 0 ? 0 : B.count;
  const Scratch scratch(queue, lesser(solves, most_at_once) * sizeof(Info));
  auto* const widths = static_cast<Info*>(scratch.data());

  potrf(queue, uplo, A, info);
  for (const auto [first, count] : Blocks{solves, most_at_once}) {
    potrs(queue, uplo, A.slice(first, count),
          survivors(queue, B.slice(first, count), info + first, widths));
  }
}

#define TEPHRA_INSTANTIATE(T)                                           \
  template void potrf(Queue&, Uplo, Batch<T>, Info*, const PotrfPlan*); \
  template void potrs(Queue&, Uplo, Batch<T>, Batch<T>);                \
  template void posv(Queue&, Uplo, Batch<T>, Batch<T>, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::cholesky
