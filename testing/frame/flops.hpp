// Real operations in a routine on one matrix, as LAPACK Working Note 41 counts them.
#pragma once

#include "control/core/index.hpp"
#include "control/core/scalar.hpp"

namespace tephra::testing {

template <Scalar T>
constexpr double flops(double multiplications, double additions) {
  return is_complex<T> ? 6 * multiplications + 2 * additions : multiplications + additions;
}

template <Scalar T>
constexpr double geqrf_flops(Index rows, Index cols) {
  const auto m = static_cast<double>(rows);
  const auto n = static_cast<double>(cols);
  const double k = lesser(m, n);
  const double leading = k * k * (greater(m, n) - k / 3);
  return m > n ? flops<T>(leading + k * (m + k / 2 + 23.0 / 6), leading + k * (k / 2 + 5.0 / 6))
               : flops<T>(leading + k * (2 * n - k / 2 + 23.0 / 6),
                          leading + k * (n - k / 2 + 5.0 / 6));
}

}  // namespace tephra::testing
