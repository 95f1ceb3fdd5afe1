// The scalars of a Householder reflector, as LAPACK's larfg defines them.
//
// H = I - tau v v^H with v = (1; scale x) makes H^H (alpha; x) = (beta; 0), beta real. Kernels sum
// the squares of x as they are, and nearly always that sum is safe. When it is not, they multiply
// x by 2^rescue_exponent(sum), sum again, and call scaled_reflector.
#pragma once

#include "magmablas/simt/math.hpp"

namespace tephra::qr {

template <Scalar T>
struct Reflector {
  Real<T> beta;
  T tau;
  T scale;
};

/// Between 2^-safe and 2^safe a sum of up to 2^31 products has lost nothing that matters to
/// underflow, and can be added to and inverted. One step of `rescue` brings the sum of squares of
/// any finite nonzero vector outside that range back among the normal numbers.
template <Scalar T>
struct Range {
  static constexpr int safe = sizeof(Real<T>) == 4 ? 80 : 800;
  static constexpr int rescue = sizeof(Real<T>) == 4 ? 86 : 600;
};

template <Scalar T>
TEPHRA_DEVICE bool in_safe_range(T sum) {
  return static_cast<unsigned>(simt::exponent(sum) + Range<T>::safe) < 2 * Range<T>::safe;
}

/// Whether reflector() may be given this alpha and sum of squares.
template <Scalar T>
TEPHRA_DEVICE bool is_safe(T alpha, Real<T> squares) {
  if constexpr (is_complex<T>) {
    squares += alpha.im * alpha.im;
  }
  return in_safe_range(squares) && simt::exponent(real(alpha)) < Range<T>::safe / 2;
}

template <std::floating_point R>
TEPHRA_DEVICE int rescue_exponent(R squares) {
  if (in_safe_range(squares)) {
    return 0;
  }
  return squares < 1 ? Range<R>::rescue : -Range<R>::rescue;
}

/// The reflector for alpha and |x|^2 = squares, where is_safe.
template <Scalar T>
TEPHRA_DEVICE Reflector<T> reflector(T alpha, Real<T> squares) {
  using R = Real<T>;
  const R total = squares + abs2(alpha);
  const R inverse = simt::rsqrt(total);
  const R rough = total * inverse;
  const R norm = rough + (total - rough * rough) * (R(0.5) * inverse);
  const R beta = -std::copysign(norm, real(alpha));
  const T tau = T(1) + alpha * std::copysign(inverse, real(alpha));
  const T gap = alpha - T(beta);
  if constexpr (is_complex<T>) {
    return {beta, tau, conj(gap) * simt::reciprocal(abs2(gap))};
  } else {
    return {beta, tau, simt::reciprocal(gap)};
  }
}

/// The reflector for any alpha and |2^e x|^2 = squares, a normal number or zero. Its `scale` is
/// for 2^e x.
template <Scalar T>
TEPHRA_DEVICE Reflector<T> scaled_reflector(T alpha, Real<T> squares, int e) {
  using simt::times_power_of_two;
  if (squares == 0 && imag(alpha) == 0) {
    return {real(alpha), T(0), T(1)};
  }
  const int unit = -greater(simt::exponent(alpha), simt::exponent(squares) / 2 - e);
  const Real<T> unit_squares = times_power_of_two(times_power_of_two(squares, unit - e), unit - e);
  const Reflector<T> h = reflector(times_power_of_two(alpha, unit), unit_squares);
  return {times_power_of_two(h.beta, -unit), h.tau,
          squares == 0 ? T(1) : times_power_of_two(h.scale, unit - e)};
}

/// How many of the first `columns` columns of a matrix of `rows` rows can need a reflector. A real
/// column with nothing below its diagonal never does.
template <Scalar T>
TEPHRA_HOST_DEVICE constexpr Index reflector_count(Index rows, Index columns) {
  return lesser(is_complex<T> || rows == 0 ? rows : rows - 1, columns);
}

}  // namespace tephra::qr
