// A sum of squares that neither overflows nor underflows, in one pass.
#pragma once

#include "magmablas/simt/math.hpp"
#include "magmablas/simt/maximum.hpp"
#include "magmablas/simt/reduce.hpp"

namespace tephra::pivoted_qr {

/// A Part for a Crew. `sum` is of the squares of the elements times 2^shift(), which brings the
/// largest of them near 1.
template <std::floating_point R>
struct Squares {
  static constexpr int bias = simt::Format<R>::bias;

  R sum;
  int level;  ///< The largest element's exponent with its bias, so that none is 0.

  [[nodiscard]] TEPHRA_DEVICE int shift() const { return bias - level; }
  [[nodiscard]] TEPHRA_DEVICE R scale() const { return simt::power_of_two<R>(shift()); }
  [[nodiscard]] TEPHRA_DEVICE R norm() const {
    return simt::times_power_of_two(std::sqrt(sum), -shift());
  }

  template <Scalar T>
  TEPHRA_DEVICE void add(T x) {
    // One level higher, and the scale would be subnormal.
    rise_to(lesser(simt::exponent(x) + bias, 2 * bias - 1));
    sum += abs2(x * scale());
  }

  TEPHRA_DEVICE void merge(Squares other) {
    rise_to(other.level);
    other.rise_to(level);
    sum += other.sum;
  }

  [[nodiscard]] TEPHRA_DEVICE Squares over_warp() const {
    Squares own = *this;
    own.rise_to(static_cast<int>(simt::maximum<simt::warp_size>(level)));
    return {simt::sum<simt::warp_size>(own.sum), own.level};
  }

  TEPHRA_DEVICE void rise_to(int least) {
    sum *= simt::power_of_two<R>(2 * lesser(level - least, 0));
    level = greater(level, least);
  }
};

}  // namespace tephra::pivoted_qr
