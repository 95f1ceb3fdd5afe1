// Scalar functions without the branches that the standard ones spend on special values.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "magmablas/simt/simt.hpp"

namespace tephra::simt {

template <std::floating_point R>
struct Format {
  static constexpr bool single = sizeof(R) == 4;
  static constexpr int fraction_bits = single ? 23 : 52;
  static constexpr int bias = single ? 127 : 1023;
};

template <std::floating_point R>
using Bits = std::conditional_t<Format<R>::single, std::uint32_t, std::uint64_t>;

/// floor(log2 |x|) of a normal x. Zero and subnormals give -bias, NaN and infinity bias + 1.
template <std::floating_point R>
TEPHRA_DEVICE int exponent(R x) {
  Bits<R> bits = 0;
  memcpy(&bits, &x, sizeof x);
  return static_cast<int>(bits << 1 >> (Format<R>::fraction_bits + 1)) - Format<R>::bias;
}

/// The exponent of the larger part.
template <std::floating_point R>
TEPHRA_DEVICE int exponent(Complex<R> x) {
  return greater(exponent(x.re), exponent(x.im));
}

/// 2^e, or the nearest power of two that is a normal number.
template <std::floating_point R>
TEPHRA_DEVICE R power_of_two(int e) {
  const auto biased =
      static_cast<Bits<R>>(greater(1, lesser(e + Format<R>::bias, 2 * Format<R>::bias)));
  const auto bits = biased << Format<R>::fraction_bits;
  R power = 0;
  memcpy(&power, &bits, sizeof power);
  return power;
}

/// x 2^e, for e of up to twice the exponent range.
template <Scalar T>
TEPHRA_DEVICE T times_power_of_two(T x, int e) {
  return x * power_of_two<Real<T>>(e / 2) * power_of_two<Real<T>>(e - e / 2);
}

/// 1 / x to the last bit or so, where both are normal.
template <std::floating_point R>
TEPHRA_DEVICE R reciprocal(R x) {
  const R r = estimate_reciprocal(x);
  const R e = 1 - x * r;
  return r + r * (Format<R>::single ? e : e + e * e);
}

/// 1 / sqrt(x) to the last bit or so, for a normal x.
template <std::floating_point R>
TEPHRA_DEVICE R rsqrt(R x) {
  const R r = estimate_rsqrt(x);
  const R e = 1 - x * r * r;
  return r + r * e * (Format<R>::single ? R(0.5) : R(0.5) + R(0.375) * e);
}

}  // namespace tephra::simt
