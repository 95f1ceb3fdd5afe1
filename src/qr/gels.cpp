#include "src/qr/gels.hpp"

#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/qr/rank.hpp"
#include "src/blas/blas.hpp"
#include "src/qr/geqrf.hpp"
#include "src/qr/lanes.hpp"
#include "src/qr/q.hpp"

namespace tephra::qr {
namespace {

/// The workspace of one round of matrices.
template <Scalar T>
struct Work {
  Batch<T> adjoint;  ///< Of a wide A: its QR is the adjoint of A's LQ.
  Batch<T> tau;
  Info* to_solve;
  std::byte* rest;

  Work(Arena& arena, const DeviceLimits* device, Op q_op, Batch<T> A, Batch<T> B) {
    const Index m = greater(A.rows, A.cols);
    const Index n = lesser(A.rows, A.cols);
    adjoint = Batch<T>::packed(arena.take<T>(A.rows < A.cols ? m * n * A.count : 0), m, n, A.count);
    tau = Batch<T>::packed(arena.take<T>(n * A.count), n, 1, A.count);
    to_solve = arena.take<Info>(A.count);
    rest = arena.take<std::byte>(
        static_cast<Index>(greater(geqrf_workspace<T>(device, m, n, A.count),
                                   unmqr_workspace(device, Side::left, q_op, adjoint, B))));
  }
};

/// With A = Q R tall: X = R^-1 Q^H B has the least residual in A X = B, and X = Q R^-H B is the
/// least solution of A^H X = B.
template <Scalar T>
void solve(Queue& queue, Op q_op, Batch<T> A, Batch<T> B, Info* info, const Work<T>& work) {
  const Index n = A.cols;
  const Batch<T> R = A.sub(0, 0, n, n);
  geqrf(queue, A, work.tau, info, work.rest);
  screen_rank(queue, R, B, info, work.to_solve);
  B.cols_of = work.to_solve;

  const Batch<T> top = B.sub(0, 0, n, B.cols);
  if (q_op == Op::adjoint) {
    unmqr(queue, Side::left, q_op, A, work.tau, B, work.rest);
    blas::trsm(queue, Side::left, Uplo::upper, Op::none, Diag::non_unit, T(1), R, top);
  } else {
    blas::trsm(queue, Side::left, Uplo::upper, Op::adjoint, Diag::non_unit, T(1), R, top);
    blas::laset(queue, Uplo::full, T(0), T(0), B.tail(n, 0));
    unmqr(queue, Side::left, q_op, A, work.tau, B, work.rest);
  }
}

}  // namespace

template <Scalar T>
void gels(Queue& queue, Op op, Batch<T> A, Batch<T> B, Info* info) {
  if (A.rows == 0 || A.cols == 0 || B.cols == 0 || A.count == 0) {
    blas::laset(queue, Uplo::full, T(0), T(0), B);
    clear_info(queue, info, A.count);
    return;
  }
  const bool wide = A.rows < A.cols;
  const Op q_op = (op == Op::none) != wide ? Op::adjoint : Op::none;
  const DeviceLimits* device = limits_of(queue);

  const auto bytes_for = [&](Index count) {
    Arena arena;
    [[maybe_unused]] const Work<T> work(arena, device, q_op, A.slice(0, count), B.slice(0, count));
    return arena.bytes();
  };
  // A last, shorter round has a plan of its own, which may be the hungrier.
  const auto bytes_in_rounds = [&](Index round) {
    return greater(bytes_for(round), bytes_for(A.count % round));
  };
  Index round = A.count;
  while (round > 1 && bytes_in_rounds(round) > workspace_limit<T>(A.rows, A.cols, A.count)) {
    round = ceil_div<Index>(round, 2);
  }
  const Scratch memory(queue, bytes_in_rounds(round));

  for (const auto [first, count] : Blocks{A.count, round}) {
    const Batch<T> matrices = A.slice(first, count);
    const Batch<T> right_sides = B.slice(first, count);
    Arena arena(memory.data());
    const Work<T> work(arena, device, q_op, matrices, right_sides);
    if (wide) {
      blas::transpose(queue, Op::adjoint, matrices, work.adjoint);
      solve(queue, q_op, work.adjoint, right_sides, info + first, work);
      blas::transpose(queue, Op::adjoint, work.adjoint, matrices);
    } else {
      solve(queue, q_op, matrices, right_sides, info + first, work);
    }
  }
}

#define TEPHRA_INSTANTIATE(T) template void gels(Queue&, Op, Batch<T>, Batch<T>, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
