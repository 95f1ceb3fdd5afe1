#include "src/lu/on_host.hpp"

#include <cmath>
#include <utility>

#include "control/vendor/blas.hpp"
#include "magmablas/common/divisor.hpp"

namespace tephra::lu {
namespace {

constexpr Index unblocked_width = 8;

template <Scalar T>
Real<T> magnitude(T x) {
  return std::abs(real(x)) + std::abs(imag(x));
}

/// The first of the largest elements of column j, from the diagonal down. A NaN is the largest.
template <Scalar T>
Index search(HostMatrix<T> A, Index j) {
  Index p = j;
  Real<T> largest = magnitude(A(j, j));
  for (Index i = j + 1; i < A.rows && !std::isnan(largest); ++i) {
    if (!(magnitude(A(i, j)) <= largest)) {
      p = i;
      largest = magnitude(A(i, j));
    }
  }
  return p;
}

template <Scalar T>
void factor_unblocked(HostMatrix<T> A, Pivoting<T> pivoting) {
  const Real<T> tolerance = pivoting.tolerance_for(0);
  Info found = 0;
  for (int j = 0; j < lesser(A.rows, A.cols); ++j) {
    if (pivoting.pivots.exist()) {
      pivoting.pivots.of(0)[j] = pivoting.pivots.number(static_cast<int>(search(A, j)));
      permute_on_host(A.sub(j, 0, A.rows - j, A.cols), pivoting.pivots.after(j), 1, true);
    }
    T& pivot = A(j, j);
    if (magnitude(pivot) < tolerance) {
      pivot = T(real(pivot) < 0 ? -tolerance : tolerance);
      ++found;
    }
    if (pivot != T(0)) {
      const auto divisor = Divisor<T>::of(pivot);
      for (Index i = j + 1; i < A.rows; ++i) {
        A(i, j) = divisor.divide(A(i, j));
      }
    } else if (found == 0 && !pivoting.replaces) {
      found = pivoting.pivots.number(j);
    }
    for (Index c = j + 1; c < A.cols; ++c) {
      const T factor = -A(j, c);
      for (Index i = j + 1; i < A.rows; ++i) {
        A(i, c) = mul_add(A(i, j), factor, A(i, c));
      }
    }
  }
  pivoting.report(0, found);
}

}  // namespace

template <Scalar T>
void factor_on_host(HostMatrix<T> A, Pivoting<T> pivoting) {
  const Index steps = lesser(A.rows, A.cols);
  if (steps <= unblocked_width) {
    factor_unblocked(A, pivoting);
    return;
  }
  const Index k = steps / 2;
  const HostMatrix<T> L21 = A.sub(k, 0, A.rows - k, k);
  const HostMatrix<T> U12 = A.sub(0, k, k, A.cols - k);
  const HostMatrix<T> A22 = A.sub(k, k, A.rows - k, A.cols - k);
  factor_on_host(A.sub(0, 0, A.rows, k), pivoting);
  permute_on_host(A.sub(0, k, A.rows, A.cols - k), pivoting.pivots, k, true);
  cpu_blas::trsm(Side::left, Uplo::lower, Op::none, Diag::unit, T(1), A.sub(0, 0, k, k), U12);
  cpu_blas::gemm(Op::none, Op::none, T(-1), L21, U12, T(1), A22);
  factor_on_host(A22, pivoting.after(k));
  permute_on_host(L21, pivoting.pivots.after(k), steps - k, true);
}

template <Scalar T>
void permute_on_host(HostMatrix<T> B, Pivots pivots, Index steps, bool forward) {
  for (Index c = 0; c < B.cols && pivots.exist(); ++c) {
    for (Index i = 0; i < steps; ++i) {
      const Index j = forward ? i : steps - 1 - i;
      const Index p = pivots.row(pivots.of(0)[j]);
      if (p >= 0 && p < B.rows) {
        std::swap(B(j, c), B(p, c));
      }
    }
  }
}

#define TEPHRA_INSTANTIATE(T)                               \
  template void factor_on_host(HostMatrix<T>, Pivoting<T>); \
  template void permute_on_host(HostMatrix<T>, Pivots, Index, bool);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
