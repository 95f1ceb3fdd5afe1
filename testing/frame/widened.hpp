// What the error measures share.
#pragma once

#include <limits>

#include "testing/frame/dense.hpp"

namespace tephra::testing {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// 2^exponent A in double precision.
template <Scalar T>
Dense<Wide<T>> widened(HostMatrix<const T> A, int exponent) {
  Dense<Wide<T>> copy(A.rows, A.cols);
  for_each(A, [&](T a, Index i, Index j) { copy(i, j) = widen(a, exponent); });
  return copy;
}

/// A relative error. No error is none, even in a matrix of size zero.
inline double ratio(double error, double size) {
  return error == 0 ? 0 : error / size;
}

}  // namespace tephra::testing
