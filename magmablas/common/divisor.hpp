// Division as multiplications, without a branch.
#pragma once

#include <cmath>

#include "magmablas/simt/math.hpp"

namespace tephra {

/// The magnitudes from `least` to `most` have a reciprocal that inverse() can find.
template <Scalar T>
struct Invertible {
  static constexpr auto most = static_cast<Real<T>>(sizeof(Real<T>) == 4 ? 0x1p60 : 0x1p500);
  static constexpr Real<T> least = 1 / most;
};

template <Scalar T>
TEPHRA_DEVICE T inverse(T x) {
  if constexpr (is_complex<T>) {
    return conj(x) * simt::reciprocal(abs2(x));
  } else {
    return simt::reciprocal(x);
  }
}

/// A divisor of any size. The reciprocal of a subnormal number overflows, and that of a huge one
/// loses digits. Such a divisor, and each dividend with it, is first moved towards 1 by a power of
/// two.
template <Scalar T>
struct Divisor {
  T reciprocal;
  Real<T> scale;

  TEPHRA_DEVICE static bool is_extreme(T d) {
    constexpr int limit = simt::Format<Real<T>>::bias - 4;
    return simt::exponent(d) < -limit || simt::exponent(d) > limit;
  }

  TEPHRA_DEVICE static Divisor of(T d) {
    using R = Real<T>;
    const R scale = !is_extreme(d) ? R(1) : simt::exponent(d) < 0 ? R(0x1p64) : R(0x1p-8);
    const R to_unit = simt::power_of_two<R>(-simt::exponent(d * scale));
    const T unit = d * scale * to_unit;
    const bool infinite = abs2(unit) > 64;
    return {infinite    ? T(0)
            : d == T(0) ? T(std::copysign(R(INFINITY), real(d)))
                        : inverse(unit) * to_unit,
            scale};
  }

  [[nodiscard]] TEPHRA_DEVICE T divide(T dividend) const { return dividend * scale * reciprocal; }
};

}  // namespace tephra
