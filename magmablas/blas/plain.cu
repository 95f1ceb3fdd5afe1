#include "magmablas/blas/plain.hpp"

#include "magmablas/auxiliary/for_each.hpp"

namespace tephra::blas::plain {
namespace {

template <class Body>
void run(Queue& queue, Index count, Body body) {
  if (queue.runs_kernels()) {
    for_each(queue, count, body);
    return;
  }
  for (Index i = 0; i < count; ++i) {
    body(i);
  }
}

template <Scalar T>
TEPHRA_HOST_DEVICE T at(Op op, const Matrix<T>& A, Index i, Index j) {
  if (op == Op::none) {
    return i < A.rows && j < A.cols ? A(i, j) : T(0);
  }
  const T a = j < A.rows && i < A.cols ? A(j, i) : T(0);
  return op == Op::adjoint ? conj(a) : a;
}

template <Scalar T>
TEPHRA_HOST_DEVICE T divide(T a, T b) {
  if constexpr (is_complex<T>) {
    const Real<T> s = greater(greater(b.re, -b.re), greater(b.im, -b.im));
    return a / s * conj(b / s) / abs2(b / s);
  } else {
    return a / b;
  }
}

template <Scalar T, class Body>
struct Elements {
  Uplo uplo;
  Batch<T> batch;
  Body body;

  TEPHRA_HOST_DEVICE void operator()(Index e) const {
    const Index i = e % batch.rows;
    const Index j = e / batch.rows % batch.cols;
    const Index b = e / batch.rows / batch.cols;
    const Matrix<T> C = batch[b];
    if (i < C.rows && j < C.cols && (uplo != Uplo::lower || i >= j) &&
        (uplo != Uplo::upper || i <= j)) {
      body(b, i, j, C(i, j));
    }
  }
};

template <Scalar T, class Body>
void elements(Queue& queue, Uplo uplo, Batch<T> C, Body body) {
  if (C.rows > 0 && C.cols > 0) {
    run(queue, C.rows * C.cols * C.count, Elements<T, Body>{uplo, C, body});
  }
}

template <Scalar T>
struct Product {
  bool hermitian;
  Op op_a, op_b;
  T alpha, beta;
  Batch<T> As, Bs;

  TEPHRA_HOST_DEVICE void operator()(Index b, Index i, Index j, T& c) const {
    T sum = 0;
    if (!(alpha == T(0))) {
      const Matrix<T> A = As[b];
      const Matrix<T> B = Bs[b];
      const Index k = lesser(op_a == Op::none ? A.cols : A.rows, op_b == Op::none ? B.rows : B.cols);
      for (Index l = 0; l < k; ++l) {
        sum = mul_add(at(op_a, A, i, l), at(op_b, B, l, j), sum);
      }
    }
    const bool is_real = hermitian && i == j;
    sum = alpha * sum + (beta == T(0) ? T(0) : beta * (is_real ? T(real(c)) : c));
    c = is_real ? T(real(sum)) : sum;
  }
};

template <Scalar T>
struct Solve {
  Side side;
  Uplo uplo;
  Op op;
  Diag diag;
  T alpha;
  Batch<T> As, Bs;

  TEPHRA_HOST_DEVICE void operator()(Index e) const {
    const bool left = side == Side::left;
    const Index width = left ? Bs.cols : Bs.rows;
    const Index v = e % width;
    const Matrix<T> A = As[e / width];
    const Matrix<T> B = Bs[e / width];
    const Index n = lesser(lesser(A.rows, A.cols), left ? B.rows : B.cols);
    const bool forward = ((uplo == Uplo::lower) == (op == Op::none)) == left;
    for (Index s = 0; s < n && v < (left ? B.cols : B.rows); ++s) {
      const Index i = forward ? s : n - 1 - s;
      T& x = left ? B(i, v) : B(v, i);
      T sum = alpha * x;
      for (Index t = 0; t < s; ++t) {
        const Index j = forward ? t : n - 1 - t;
        sum -= left ? at(op, A, i, j) * B(j, v) : at(op, A, j, i) * B(v, j);
      }
      x = alpha == T(0) ? T(0) : diag == Diag::unit ? sum : divide(sum, at(op, A, i, i));
    }
  }
};

template <Scalar T>
struct Copy {
  Op op;
  Batch<T> from;

  TEPHRA_HOST_DEVICE void operator()(Index b, Index i, Index j, T& to) const {
    const Matrix<T> A = from[b];
    if (op == Op::none ? i < A.rows && j < A.cols : j < A.rows && i < A.cols) {
      to = at(op, A, i, j);
    }
  }
};

template <Scalar T>
struct Set {
  T off_diagonal, diagonal;

  TEPHRA_HOST_DEVICE void operator()(Index /*b*/, Index i, Index j, T& a) const {
    a = i == j ? diagonal : off_diagonal;
  }
};

}  // namespace

template <Scalar T>
void product(Queue& queue, Uplo uplo, Op op_a, Op op_b, T alpha, Batch<T> A, Batch<T> B, T beta,
             Batch<T> C) {
  elements(queue, uplo, C, Product<T>{uplo != Uplo::full, op_a, op_b, alpha, beta, A, B});
}

template <Scalar T>
void solve(Queue& queue, Side side, Uplo uplo, Op op, Diag diag, T alpha, Batch<T> A, Batch<T> B) {
  if (B.rows > 0 && B.cols > 0) {
    run(queue, B.count * (side == Side::left ? B.cols : B.rows),
        Solve<T>{side, uplo, op, diag, alpha, A, B});
  }
}

template <Scalar T>
void copy(Queue& queue, Uplo uplo, Op op, Batch<T> from, Batch<T> to) {
  elements(queue, uplo, to, Copy<T>{op, from});
}

template <Scalar T>
void set(Queue& queue, Uplo uplo, T off_diagonal, T diagonal, Batch<T> A) {
  elements(queue, uplo, A, Set<T>{off_diagonal, diagonal});
}

#define TEPHRA_INSTANTIATE(T)                                                       \
  template void product(Queue&, Uplo, Op, Op, T, Batch<T>, Batch<T>, T, Batch<T>); \
  template void solve(Queue&, Side, Uplo, Op, Diag, T, Batch<T>, Batch<T>);        \
  template void copy(Queue&, Uplo, Op, Batch<T>, Batch<T>);                        \
  template void set(Queue&, Uplo, T, T, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas::plain
