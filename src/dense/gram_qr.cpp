#include "src/dense/gram_qr.hpp"

#include <cmath>
#include <limits>

#include "control/core/limits.hpp"
#include "control/vendor/device_blas.hpp"
#include "magmablas/auxiliary/elements.hpp"
#include "src/blas/blas.hpp"
#include "src/cholesky/cholesky.hpp"
#include "src/qr/geqrf.hpp"

namespace tephra::dense {
namespace {

using elements::Fold;
using hybrid::Temporary;

constexpr int most_passes = 3;

template <Scalar T>
std::size_t stack_bytes(Queue& queue, Index width) {
  std::size_t bytes = 0;
  for (Index n = 1; n <= width; ++n) {
    bytes = greater(bytes, qr::geqrf_workspace<T>(qr::limits_of(queue), 2 * n, n, 1));
  }
  return bytes;
}

/// A = R A or A R, for an upper triangle R.
template <Scalar T>
void multiply(Queue& queue, Side side, Matrix<T> R, Matrix<T> A) {
  blas::trmm(queue, side, Uplo::upper, Op::none, Diag::non_unit, T(1), Batch<T>::of(R),
             Batch<T>::of(A));
}

/// The same with the inverse of R.
template <Scalar T>
void solve(Queue& queue, Side side, Matrix<T> R, Matrix<T> A) {
  blas::trsm(queue, side, Uplo::upper, Op::none, Diag::non_unit, T(1), Batch<T>::of(R),
             Batch<T>::of(A));
}

template <Scalar T>
void copy_triangle(Queue& queue, Matrix<T> from, Matrix<T> to) {
  blas::laset(queue, Uplo::lower, T(0), T(0), Batch<T>::of(to));
  blas::lacpy(queue, Uplo::upper, Batch<T>::of(from), Batch<T>::of(to));
}

}  // namespace

template <Scalar T>
GramQr<T>::GramQr(Queue& queue, Index width)
    : squares_(queue, width, squares * width),
      stack_(queue, 2 * width, width),
      sizes_(queue, width, 2),
      info_(queue, width == 0 ? 0 : 1),
      stack_work_(queue, stack_bytes<T>(queue, width)) {}

template <Scalar T>
std::size_t GramQr<T>::bytes(Queue& queue, Index width) {
  return Temporary<T>::bytes(width, squares * width + 2) + Temporary<T>::bytes(2 * width, width) +
         stack_bytes<T>(queue, width);
}

// With columns scaled to unit length, the Gram matrix has eigenvalues x that add up to n, and the
// squares in the inverse of its factor add up to the sum of 1 / x. The difference is the sum of
// (1 - x)^2 / x, which bounds the condition from both ends.
template <Scalar T>
double GramQr<T>::measure(Queue& queue, Matrix<T> A) {
  using Folding = elements::Folding<T>;
  using Limits = std::numeric_limits<Real<T>>;
  const Index n = A.cols;
  const Matrix<T> R = square(newest, n);
  const Matrix<T> X = square(inverse, n);

  vendor::gemm(queue, Op::adjoint, Op::none, T(1), A, A, T(0), R);
  const blas::Strided<T> diagonal{R.data, n, 1, R.ld + 1, 0};
  elements::run(queue, Folding{.fold = Fold::largest, .A = diagonal, .results = sizes_->data});
  cholesky::potrf(queue, Uplo::upper, Batch<T>::of(R), info_->data);
  blas::laset(queue, Uplo::full, T(0), T(1), Batch<T>::of(X));
  solve(queue, Side::right, R, X);
  elements::run(queue, Folding{.fold = Fold::euclidean,
                               .A = blas::Strided<T>::of(X),
                               .results = sizes_->column(1).data});

  std::vector<Real<T>> found(2 * n);
  const HostMatrix<Real<T>> sizes{found.data(), n, 2, n};
  hybrid::copy(queue, sizes_->sub(0, 0, n, 2), sizes);
  double sum = hybrid::fetch(queue, info_->data) == 0 ? 0 : NAN;
  // Products that underflow must not matter, even in a very long column.
  const double least = Limits::min() / Limits::epsilon() * static_cast<double>(A.rows);
  for (Index j = 0; j < n; ++j) {
    const double length = sizes(j, 0) >= least ? std::sqrt(sizes(j, 0)) : NAN;
    sum += abs2(length * sizes(j, 1)) - 1;
  }
  return sum;
}

template <Scalar T>
bool GramQr<T>::factor(Queue& queue, Matrix<T> A, T* tau) {
  const Index n = A.cols;
  const Matrix<T> A2 = A.tail(n, 0);
  const Matrix<T> R = square(product, n);
  // A pass leaves the columns within about n eps times the measure of orthonormal.
  const double most = 1 / (16.0 * epsilon<T> * static_cast<double>(n));

  for (int pass = 0;; ++pass) {
    const double measured = measure(queue, A2);
    if (!(measured <= most) || pass == most_passes) {
      if (pass > 0) {
        multiply(queue, Side::right, R, A2);
      }
      return false;
    }
    if (pass == 0) {
      copy_triangle(queue, square(newest, n), R);
    } else {
      multiply(queue, Side::left, square(newest, n), R);
    }
    // Then the condition is under 2.7, and this factor is as good as Householder's.
    if (measured <= 1) {
      finish(queue, A.sub(0, 0, n, n), A2, tau);
      return true;
    }
    solve(queue, Side::right, square(newest, n), A2);
  }
}

template <Scalar T>
void GramQr<T>::finish(Queue& queue, Matrix<T> A1, Matrix<T> A2, T* tau) {
  const Index n = A1.cols;
  const Matrix<T> stack = stack_->sub(0, 0, 2 * n, n);
  const Matrix<T> W = stack.tail(n, 0);
  hybrid::copy(queue, A1, stack);
  hybrid::copy(queue, square(product, n), W);
  qr::geqrf(queue, Batch<T>::of(stack), Batch<T>::of(hybrid::column_at<Space::device>(tau, n)),
            info_->data, stack_work_.data());
  hybrid::copy(queue, stack.sub(0, 0, n, n), A1);
  solve(queue, Side::left, square(newest, n), W);
  multiply(queue, Side::right, W, A2);
}

#define TEPHRA_INSTANTIATE(T) template class GramQr<T>;
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
