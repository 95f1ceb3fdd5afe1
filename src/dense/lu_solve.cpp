#include "src/blas/blas.hpp"
#include "src/dense/lu.hpp"
#include "src/dense/triangular.hpp"
#include "src/hybrid/room.hpp"
#include "src/hybrid/staging.hpp"
#include "src/lu/on_host.hpp"

namespace tephra::dense {

using hybrid::Plan;

template <Scalar T>
void getrs(Queue& queue, Op op, Matrix<T> factors, const Permutation& P, Matrix<T> B) {
  if (op == Op::none) {
    P.apply(queue, Side::left, B);
    trsm(queue, Side::left, Uplo::lower, op, Diag::unit, factors, B);
    trsm(queue, Side::left, Uplo::upper, op, Diag::non_unit, factors, B);
  } else {
    trsm(queue, Side::left, Uplo::upper, op, Diag::non_unit, factors, B);
    trsm(queue, Side::left, Uplo::lower, op, Diag::unit, factors, B);
    P.undo(queue, Side::left, B);
  }
}

template <Scalar T>
Info gesv(Queue& queue, Plan plan, Matrix<T> A, Info* ipiv, Matrix<T> B) {
  Permutation P(queue, ipiv == nullptr ? 0 : A.rows);
  prepare_trsm(queue, A.rows);
  const Info info = getrf(queue, plan, A, ipiv);
  if (info == 0) {
    P.set<Space::host>(queue, ipiv, A.rows, A.rows);
    getrs(queue, Op::none, A, P, B);
    queue.sync();
  }
  return info;
}

template <Scalar T>
Info gesv(Queue& queue, Plan plan, HostMatrix<T> A, Info* ipiv, HostMatrix<T> B) {
  Info info = 0;
  const auto solve = [&](Matrix<T> dA, Matrix<T> dB) { info = gesv(queue, plan, dA, ipiv, dB); };
  if (hybrid::have_room(A, B) && hybrid::try_on_device(queue, plan.route, [&] {
        hybrid::on_mirrors(queue, Uplo::full, A, B, solve);
      })) {
    return info;
  }
  info = getrf(queue, plan, A, ipiv);
  if (info == 0) {
    lu::permute_on_host(B, lu::Pivots{&ipiv}, B.rows, true);
    trsm(Side::left, Uplo::lower, Op::none, Diag::unit, T(1), A, B);
    trsm(Side::left, Uplo::upper, Op::none, Diag::non_unit, T(1), A, B);
  }
  return info;
}

// The inverse X solves X P^T L = U^-1, which goes from the last block of columns to the first. Each
// overwrites its own part of L, so that part is moved out first.
template <Scalar T>
Info getri(Queue& queue, Matrix<T> factors, const Permutation& P) {
  const Index n = factors.rows;
  const Index nb = lesser(n, blas_block_size());
  const hybrid::Temporary<T> work(queue, n, nb);
  vendor::prepare_blas(queue);
  if (const Info info = trtri(queue, Uplo::upper, Diag::non_unit, factors); info != 0 || n == 0) {
    return info;
  }
  for (Index j = (n - 1) / nb * nb; j >= 0; j -= nb) {
    const Index jb = lesser(nb, n - j);
    const Matrix<T> X = factors.columns(j, jb);
    const Matrix<T> L = work->sub(0, 0, n - j, jb);
    const auto strict = Batch<T>::of(X.tail(j + 1, 0));
    blas::lacpy(queue, Uplo::lower, strict, Batch<T>::of(L.tail(1, 0)));
    blas::laset(queue, Uplo::lower, T(0), T(0), strict);
    vendor::gemm(queue, Op::none, Op::none, T(-1), factors.tail(0, j + jb), L.tail(jb, 0), T(1), X);
    trsm(queue, Side::right, Uplo::lower, Op::none, Diag::unit, L.sub(0, 0, jb, jb), X);
  }
  P.undo(queue, Side::right, factors);
  queue.sync();
  return 0;
}

#define TEPHRA_INSTANTIATE(T)                                                \
  template void getrs(Queue&, Op, Matrix<T>, const Permutation&, Matrix<T>); \
  template Info gesv(Queue&, Plan, Matrix<T>, Info*, Matrix<T>);             \
  template Info gesv(Queue&, Plan, HostMatrix<T>, Info*, HostMatrix<T>);     \
  template Info getri(Queue&, Matrix<T>, const Permutation&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
