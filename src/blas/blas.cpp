#include "src/blas/blas.hpp"

#include "magmablas/blas/plain.hpp"

namespace tephra::blas {

template <Scalar T>
void gemm(Queue& queue, Op op_a, Op op_b, T alpha, Batch<T> A, Batch<T> B, T beta, Batch<T> C) {
  plain::product(queue, Uplo::full, op_a, op_b, alpha, A, B, beta, C);
}

template <Scalar T>
void herk(Queue& queue, Uplo uplo, Op op, Real<T> alpha, Batch<T> A, Real<T> beta, Batch<T> C) {
  const bool plain = op == Op::none;
  plain::product(queue, uplo, plain ? Op::none : Op::adjoint, plain ? Op::adjoint : Op::none,
                 T(alpha), A, A, T(beta), C);
}

template <Scalar T>
void trsm(Queue& queue, Side side, Uplo uplo, Op op, Diag diag, T alpha, Batch<T> A, Batch<T> B) {
  plain::solve(queue, side, uplo, op, diag, alpha, A, B);
}

template <Scalar T>
void lacpy(Queue& queue, Uplo uplo, Batch<T> from, Batch<T> to) {
  plain::copy(queue, uplo, Op::none, from, to);
}

template <Scalar T>
void laset(Queue& queue, Uplo uplo, T off_diagonal, T diagonal, Batch<T> A) {
  plain::set(queue, uplo, off_diagonal, diagonal, A);
}

template <Scalar T>
void transpose(Queue& queue, Op op, Batch<T> from, Batch<T> to) {
  plain::copy(queue, Uplo::full, op, from, to);
}

#define TEPHRA_INSTANTIATE(T)                                                  \
  template void gemm(Queue&, Op, Op, T, Batch<T>, Batch<T>, T, Batch<T>);     \
  template void herk(Queue&, Uplo, Op, Real<T>, Batch<T>, Real<T>, Batch<T>); \
  template void trsm(Queue&, Side, Uplo, Op, Diag, T, Batch<T>, Batch<T>);    \
  template void lacpy(Queue&, Uplo, Batch<T>, Batch<T>);                      \
  template void laset(Queue&, Uplo, T, T, Batch<T>);                          \
  template void transpose(Queue&, Op, Batch<T>, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
