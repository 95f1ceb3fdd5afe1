// From the magnitudes of a matrix's columns to its Scaling, and back to its singular values.
#pragma once

#include <cmath>

#include "control/core/limits.hpp"
#include "magmablas/simt/math.hpp"
#include "magmablas/svd/scaling.hpp"

namespace tephra::svd {

/// 0 for zero, else one more than the biased exponent.
template <Scalar T>
TEPHRA_DEVICE int magnitude(T a) {
  return a == T(0) ? 0 : simt::exponent(a) + simt::Format<Real<T>>::bias + 1;
}

/// The magnitudes of the largest column and of the least that is not zero.
struct Span {
  int most = 0;
  int least = 1 << 16;

  TEPHRA_DEVICE void add(int column) {
    most = greater(most, column);
    least = column == 0 ? least : lesser(least, column);
  }

  /// Householder QR perturbs each column by epsilon times its length, so nothing is known of a
  /// singular value under epsilon times the least.
  template <std::floating_point R>
  [[nodiscard]] TEPHRA_DEVICE Scaling<R> scaling() const {
    using Format = simt::Format<R>;
    const int negligible = Scaling<R>::top - greater(most - least, 0) - Format::fraction_bits - 2;
    return {Scaling<R>::top - (most - Format::bias - 1), most <= 2 * Format::bias + 1,
            simt::power_of_two<R>(greater(2 * negligible, Scaling<R>::bottom))};
  }
};

template <Scalar T>
TEPHRA_DEVICE T scaled(T a, const Scaling<Real<T>>& scaling) {
  return scaling.finite ? simt::times_power_of_two(a, scaling.exponent) : T(0);
}

/// That of the matrix before scaling, from the squared length of a column after the sweeps.
template <std::floating_point R>
TEPHRA_DEVICE R singular_value(R squares, const Scaling<R>& scaling) {
  return scaling.finite ? simt::times_power_of_two(std::sqrt(squares), -scaling.exponent)
                        : not_a_number<R>;
}

}  // namespace tephra::svd
