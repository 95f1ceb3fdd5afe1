// A host matrix that owns its elements, and the element-wise work that generators and checks share.
#pragma once

#include <cmath>
#include <type_traits>
#include <vector>

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"

namespace tephra::testing {

/// A packed matrix, born zero.
template <Scalar T>
class Dense {
 public:
  Dense(Index rows, Index cols) : elements_(rows * cols, T(0)), rows_(rows), cols_(cols) {}

  T& operator()(Index i, Index j) { return view()(i, j); }
  [[nodiscard]] HostMatrix<T> view() { return {elements_.data(), rows_, cols_, rows_}; }
  [[nodiscard]] HostMatrix<const T> cview() const {
    return {elements_.data(), rows_, cols_, rows_};
  }

 private:
  std::vector<T> elements_;
  Index rows_;
  Index cols_;
};

/// Calls `visit(A(i, j), i, j)` in storage order.
template <class T, class Visit>
void for_each(HostMatrix<T> A, Visit visit) {
  for (Index j = 0; j < A.cols; ++j) {
    for (Index i = 0; i < A.rows; ++i) {
      visit(A(i, j), i, j);
    }
  }
}

/// The double-precision type of T's field.
template <Scalar T>
using Wide = std::conditional_t<is_complex<T>, Complex<double>, double>;

/// a 2^exponent in double precision. Exact unless the result overflows or is subnormal.
template <Scalar T>
Wide<T> widen(T a, int exponent = 0) {
  const auto part = [=](double x) { return exponent == 0 ? x : std::ldexp(x, exponent); };
  if constexpr (is_complex<T>) {
    return {part(a.re), part(a.im)};
  } else {
    return part(a);
  }
}

template <class T>
bool all_finite(HostMatrix<T> A) {
  bool finite = true;
  for_each(A, [&](T a, Index, Index) {
    finite = finite && std::isfinite(real(a)) && std::isfinite(imag(a));
  });
  return finite;
}

/// The e for which the largest real or imaginary part in the finite matrix 2^e A lies in [1, 2),
/// or 0 if A is zero.
template <class T>
int normalizing_exponent(HostMatrix<T> A) {
  double largest = 0;
  for_each(A, [&](T a, Index, Index) {
    largest = greater<double>(largest, greater(std::abs(real(a)), std::abs(imag(a))));
  });
  return largest == 0 ? 0 : -std::ilogb(largest);
}

/// The Frobenius norm of a matrix whose squares are in the range of double.
template <class T>
double frobenius_norm(HostMatrix<T> A) {
  double sum = 0;
  for_each(A, [&](T a, Index, Index) { sum += abs2(widen(a)); });
  return std::sqrt(sum);
}

}  // namespace tephra::testing
