#include <algorithm>

#include "control/tuning/blas_table.hpp"
#include "src/blas/blas.hpp"
#include "src/blas/drivers.hpp"
#include "src/blas/host.hpp"

namespace tephra::blas {
namespace {

/// The first variant that takes `order`.
int variant_for(const auto& orders, Index order) {
  return static_cast<int>(std::ranges::lower_bound(orders, order) - orders.begin());
}

template <Scalar T>
Index largest_leaf(const DeviceLimits& device, Action action) {
  Index order = action == Action::solve ? strip_orders<T>.back() : strip_multiply_order;
  while (strip_shared_bytes<T>(order) > device.shared_per_block) {
    order /= 2;
  }
  return order;
}

template <Scalar T>
void sweep_on_chip(Queue& queue, const Triangular<T>& problem) {
  const Index order = problem.order();
  if (order <= row_orders.front() ||
      (order <= row_orders.back() && problem.width() <= tuning::blas_table.few_vectors)) {
    sweep_rows(queue, variant_for(row_orders, order), problem);
  } else {
    sweep_strips(queue, variant_for(strip_orders<T>, order), problem);
  }
}

/// The problem on the diagonal block `part` of the triangle.
template <Scalar T>
Triangular<T> restricted(Triangular<T> problem, Blocks::Block part, T alpha) {
  const auto [first, size] = part;
  problem.alpha = alpha;
  problem.A = problem.A.sub(first, first, size, size);
  problem.B = problem.side == Side::left ? problem.B.sub(first, 0, size, problem.B.cols)
                                         : problem.B.sub(0, first, problem.B.rows, size);
  return problem;
}

template <Scalar T>
void sweep_by_halves(Queue& queue, const Triangular<T>& problem, Index leaf) {
  const Index order = problem.order();
  if (order <= leaf) {
    sweep_on_chip(queue, problem);
    return;
  }
  // The fewest leaves, of about one size, and with every cut on a boundary of the tiles.
  const Index leaves = ceil_div(order, leaf);
  const Index half = round_up(order * (leaves / 2) / leaves, lesser<Index>(leaf, 32));
  const Blocks::Block head{0, half};
  const Blocks::Block tail{half, order - half};
  const Batch<T> coupling = problem.uplo == Uplo::lower ? problem.A.sub(half, 0, tail.size, half)
                                                        : problem.A.sub(0, half, half, tail.size);

  // The late half of each vector depends on the early half.
  const bool solving = problem.action == Action::solve;
  const bool forward = problem.is_forward();
  const Triangular<T> early = restricted(problem, forward ? head : tail, problem.alpha);
  const Triangular<T> late =
      restricted(problem, forward ? tail : head, solving ? T(1) : problem.alpha);
  const T alpha = solving ? T(-1) : problem.alpha;
  const T beta = solving ? problem.alpha : T(1);

  sweep_by_halves(queue, solving ? early : late, leaf);
  if (problem.side == Side::left) {
    gemm(queue, problem.op, Op::none, alpha, coupling, early.B, beta, late.B);
  } else {
    gemm(queue, Op::none, problem.op, alpha, early.B, coupling, beta, late.B);
  }
  sweep_by_halves(queue, solving ? late : early, leaf);
}

}  // namespace

template <Scalar T>
void sweep(Queue& queue, const Triangular<T>& problem, Index leaf) {
  if (problem.order() <= 0 || problem.width() <= 0 || problem.B.count <= 0) {
    return;
  }
  if (problem.alpha == T(0)) {
    laset(queue, Uplo::full, T(0), T(0), problem.B);
  } else if (!queue.runs_kernels()) {
    sweep_on_host(problem);
  } else {
    const Index most = largest_leaf<T>(queue.limits(), problem.action);
    sweep_by_halves(queue, problem, leaf == 0 ? most : lesser(leaf, most));
  }
}

#define TEPHRA_INSTANTIATE(T) template void sweep(Queue&, const Triangular<T>&, Index);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
