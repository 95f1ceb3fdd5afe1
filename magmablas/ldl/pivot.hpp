// The blocks of D, and the view in which an upper triangle is a lower one.
#pragma once

#include <cmath>

#include "magmablas/blas/strided.hpp"

namespace tephra::ldl {

using blas::Strided;

/// Between an index of the view and the stored one, either way.
TEPHRA_HOST_DEVICE Index reflect(Uplo uplo, Index n, Index i) {
  return uplo == Uplo::upper ? n - 1 - i : i;
}

template <Scalar T>
Strided<T> as_lower(Uplo uplo, Matrix<T> A) {
  if (uplo == Uplo::upper && !A.empty()) {
    return {&A(A.rows - 1, A.cols - 1), A.rows, A.cols, -1, -A.ld};
  }
  return Strided<T>::of(A);
}

/// Where i goes when a and b change places.
TEPHRA_HOST_DEVICE Index exchanged(Index i, Index a, Index b) {
  return i == a ? b : i == b ? a : i;
}

template <class T>
TEPHRA_HOST_DEVICE void exchange(T& a, T& b) {
  const T old_a = a;
  a = b;
  b = old_a;
}

template <std::floating_point R>
TEPHRA_HOST_DEVICE bool is_singular(R pivot) {
  return !(std::abs(pivot) > 0);
}

/// A true quotient, since a subnormal pivot has no reciprocal. A zero divides as 1, which keeps the
/// factors finite.
template <Scalar T>
TEPHRA_HOST_DEVICE T multiplier(T x, Real<T> pivot) {
  return x / (pivot == 0 ? 1 : pivot);
}

/// The pivot (a conj(b); b c), in units of b, so that its determinant stays in range.
template <Scalar T>
class TwoByTwo {
 public:
  TEPHRA_HOST_DEVICE TwoByTwo(T a, T b, T c)
      : unit_(greater(std::abs(real(b)), std::abs(imag(b)))),
        a_(real(a) / unit_),
        c_(real(c) / unit_),
        b_(b / unit_) {}

  /// Negative for any pivot that Bunch and Kaufman choose, unless it holds a NaN.
  [[nodiscard]] TEPHRA_HOST_DEVICE Real<T> determinant() const { return a_ * c_ - abs2(b_); }

  /// Multiplies (x; y) by the inverse.
  TEPHRA_HOST_DEVICE void solve(T& x, T& y) const {
    const Real<T> inverse = 1 / determinant();
    const T u = x / unit_;
    const T v = y / unit_;
    x = (u * c_ - conj(b_) * v) * inverse;
    y = (v * a_ - b_ * u) * inverse;
  }

 private:
  Real<T> unit_;
  Real<T> a_;
  Real<T> c_;
  T b_;
};

}  // namespace tephra::ldl
