// Every matrix is first multiplied by the power of two that puts its largest part in [1, 2).
//
// From there on nothing can overflow, and whatever is near underflow is far below the rounding
// errors and may be dropped. So the kernels compare with constants, and have no rescaled paths.
#pragma once

#include "control/core/limits.hpp"
#include "magmablas/qr/householder.hpp"
#include "magmablas/simt/math.hpp"

namespace tephra::eigen {

template <class To, class From>
TEPHRA_DEVICE To with_bits_of(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to = 0;
  memcpy(&to, &from, sizeof to);
  return to;
}

/// The largest real or imaginary part so far. It is kept as bits, by which NaN is the greatest.
template <std::floating_point R>
struct Magnitude {
  simt::Bits<R> bits = 0;

  template <Scalar T>
  TEPHRA_DEVICE void add(T x) {
    merge({with_bits_of<simt::Bits<R>>(real(x)) << 1 >> 1});
    merge({with_bits_of<simt::Bits<R>>(imag(x)) << 1 >> 1});
  }

  TEPHRA_DEVICE void merge(Magnitude other) { bits = greater(bits, other.bits); }

  /// Over every `stride`-th lane.
  [[nodiscard]] TEPHRA_DEVICE Magnitude over_warp(int stride = 1) const {
    Magnitude all = *this;
    for (int mask = stride; mask < simt::warp_size; mask *= 2) {
      all.merge({simt::shuffle_word_xor(all.bits, mask)});
    }
    return all;
  }

  [[nodiscard]] TEPHRA_DEVICE R value() const { return with_bits_of<R>(bits); }
};

struct Scaling {
  int exponent;  ///< Of the largest part.
  bool finite;

  template <std::floating_point R>
  TEPHRA_DEVICE static Scaling of(Magnitude<R> largest) {
    const R x = largest.value();
    const int lift = x < least_normal<R> ? simt::Format<R>::fraction_bits : 0;
    const int exponent = simt::exponent(x * simt::power_of_two<R>(lift)) - lift;
    return {exponent, exponent <= simt::Format<R>::bias};
  }

  /// A matrix that is not finite is replaced by zeros, so that every loop ends as usual.
  template <Scalar T>
  [[nodiscard]] TEPHRA_DEVICE T apply(T element) const {
    return finite ? simt::times_power_of_two(element, -exponent) : T(0);
  }

  template <std::floating_point R>
  [[nodiscard]] TEPHRA_DEVICE R eigenvalue(R scaled) const {
    return finite ? simt::times_power_of_two(scaled, exponent) : not_a_number<R>;
  }

  template <Scalar T>
  [[nodiscard]] TEPHRA_DEVICE T component(T x) const {
    return finite ? x : T(not_a_number<T>);
  }
};

/// The reflector for (alpha; x), a part of a scaled matrix with |x|^2 = squares.
template <Scalar T>
TEPHRA_DEVICE qr::Reflector<T> reflector(T alpha, Real<T> squares) {
  return qr::is_safe(alpha, squares) ? qr::reflector(alpha, squares)
                                     : qr::Reflector<T>{real(alpha), T(0), T(0)};
}

}  // namespace tephra::eigen
