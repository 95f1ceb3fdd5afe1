// Division as two multiplications, for a divisor of any size.
#pragma once

#include "magmablas/simt/math.hpp"

namespace tephra::blas {

/// The reciprocal of a subnormal number overflows, and that of a huge one loses digits. Such a
/// divisor, and each dividend with it, is first moved towards 1 by a power of two.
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
    if constexpr (is_complex<T>) {
      const R to_unit = simt::power_of_two<R>(-simt::exponent(d * scale));
      const T unit = d * scale * to_unit;
      return {conj(unit) * (to_unit / abs2(unit)), scale};
    } else {
      return {1 / (d * scale), scale};
    }
  }

  [[nodiscard]] TEPHRA_DEVICE T divide(T dividend) const { return dividend * scale * reciprocal; }
};

}  // namespace tephra::blas
