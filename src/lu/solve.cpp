#include "src/lu/solve.hpp"

#include "control/runtime/workspace.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/common/survivors.hpp"
#include "magmablas/lu/permute.hpp"
#include "magmablas/lu/solve.hpp"
#include "src/blas/blas.hpp"
#include "src/common/host_loop.hpp"
#include "src/lu/on_host.hpp"

namespace tephra::lu {
namespace {

template <Scalar T>
bool is_empty(const Batch<T>& B) {
  return B.rows == 0 || B.cols == 0 || B.count == 0;
}

template <Scalar T>
void interchange(Queue& queue, Batch<T> B, Pivots pivots, bool forward) {
  if (!pivots.exist()) {
    return;
  }
  if (queue.runs_kernels()) {
    permute(queue, B, pivots, forward);
  } else {
    for_each_on_host(B.count, [&](Index b) {
      permute_on_host(on_host(B[b]), pivots.from_matrix(b), B.rows, forward);
    });
  }
}

}  // namespace

template <Scalar T>
void getrs(Queue& queue, Op op, Batch<T> factors, Pivots pivots, Batch<T> B) {
  if (is_empty(B)) {
    return;
  }
  const auto substitute = [&](Uplo uplo) {
    const Diag diag = uplo == Uplo::lower ? Diag::unit : Diag::non_unit;
    blas::trsm(queue, Side::left, uplo, op, diag, T(1), factors, B);
  };
  if (queue.runs_kernels() && B.rows <= small_order) {
    solve_small(queue, op, factors, pivots, B);
  } else if (op == Op::none) {
    interchange(queue, B, pivots, true);
    substitute(Uplo::lower);
    substitute(Uplo::upper);
  } else {
    substitute(Uplo::upper);
    substitute(Uplo::lower);
    interchange(queue, B, pivots, false);
  }
}

template <Scalar T>
void gesv(Queue& queue, Batch<T> A, Pivoting<T> pivoting, Batch<T> B) {
  if (is_empty(B)) {
    getrf(queue, A, pivoting);
  } else if (const int variant = panel_variant<T>(A.rows, A.cols);
             queue.runs_kernels() && can_solve<T>(variant) &&
             B.cols <= tuning::default_getrf_table.fused_sides) {
    factor_and_solve(queue, variant, A, pivoting, B);
  } else {
    const Scratch widths(queue, B.count * sizeof(Info));
    getrf(queue, A, pivoting);
    getrs(queue, Op::none, A, pivoting.pivots,
          survivors(queue, B, pivoting.info, static_cast<Info*>(widths.data())));
  }
}

template <Scalar T>
void getri(Queue& queue, Batch<T> factors, Pivots pivots, Batch<T> X, Info* info) {
  if (is_empty(X)) {
    clear_info(queue, info, X.count);
  } else if (queue.runs_kernels() && X.rows <= small_order) {
    invert_small(queue, factors, pivots, X, info);
  } else {
    find_zero_pivots(queue, factors, info);
    blas::laset(queue, Uplo::full, T(0), T(1), X);
    getrs(queue, Op::none, factors, pivots, X);
  }
}

#define TEPHRA_INSTANTIATE(T)                                  \
  template void getrs(Queue&, Op, Batch<T>, Pivots, Batch<T>); \
  template void gesv(Queue&, Batch<T>, Pivoting<T>, Batch<T>); \
  template void getri(Queue&, Batch<T>, Pivots, Batch<T>, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
