// The order of pairs, the plane rotation that makes one orthogonal, and the test that ends it all.
#pragma once

#include "control/core/limits.hpp"
#include "magmablas/simt/math.hpp"

namespace tephra::svd {

template <std::floating_point R>
struct Limits {
  /// Columns whose squared length is under this are left alone.
  R floor;
  /// Rounding alone can leave a cosine this large.
  R noise = 4 * epsilon<R>;
  /// The product of two numbers under this is far under epsilon.
  static constexpr R fine = sizeof(R) == 4 ? R(0x1p-15) : R(0x1p-30);
};

struct Pair {
  int first;
  int second;
};

/// Match `index` in that round of a round robin among an even number of players.
TEPHRA_DEVICE Pair match(int players, int round, int index) {
  const int moving = players - 1;
  return {(round + index) % moving, index == 0 ? moving : (round + moving - index) % moving};
}

/// sum + |x|^2.
template <Scalar T>
TEPHRA_DEVICE Real<T> add_square(T x, Real<T> sum) {
  return real(mul_add(conj(x), x, T(sum)));
}

/// The inner products of two columns.
template <Scalar T>
struct Gram {
  Real<T> xx = 0;
  Real<T> yy = 0;
  T xy = 0;

  TEPHRA_DEVICE void add(T x, T y) {
    xx = add_square(x, xx);
    yy = add_square(y, yy);
    xy = mul_add(conj(x), y, xy);
  }

  /// Sums over each aligned group of `lanes` lanes, a power of two.
  TEPHRA_DEVICE void sum_over(int lanes) {
    TEPHRA_NO_UNROLL
    for (int mask = 1; mask < lanes; mask *= 2) {
      xx += simt::shuffle_xor(xx, mask);
      yy += simt::shuffle_xor(yy, mask);
      xy += simt::shuffle_xor(xy, mask);
    }
  }
};

/// What a sweep has met.
struct Findings {
  bool oblique = false;  ///< A cosine above the noise.
  bool coarse = false;   ///< A cosine or an angle that is not fine.

  TEPHRA_DEVICE void merge(Findings other) {
    oblique |= other.oblique;
    coarse |= other.coarse;
  }

  /// A rotation changes other cosines by its angle times a cosine, so a sweep in which all of
  /// those were fine has left nothing for the next.
  [[nodiscard]] TEPHRA_DEVICE bool call_for_more() const { return oblique && coarse; }
};

/// Applied as three shears. They have no cosine, which would round to 1 for small angles and so
/// lengthen the columns a little each time.
template <Scalar T>
class Rotation {
  using R = Real<T>;

 public:
  TEPHRA_DEVICE Rotation(const Gram<T>& gram, Limits<R> limits, Findings& findings) {
    const R cosine2 =
        abs2(gram.xy * (simt::estimate_rsqrt(gram.xx) * simt::estimate_rsqrt(gram.yy)));
    const R unit = simt::power_of_two<R>(-simt::exponent(gram.xx + gram.yy));
    const R gap = (gram.yy - gram.xx) * (unit / 2);
    const T coupling = gram.xy * std::copysign(unit, gap);

    const R radius2 = gap * gap + abs2(coupling);
    const R radius = radius2 * simt::rsqrt(radius2);
    const R adjacent = std::abs(gap) + radius;
    const R hypotenuse2 = 2 * radius * adjacent;
    const R inverse = simt::rsqrt(hypotenuse2);
    const T sine = coupling * inverse;
    const T half_tangent = conj(coupling) * -simt::reciprocal(adjacent + hypotenuse2 * inverse);

    // Within a cluster, noise asks for large angles, and they would stir what has converged.
    const bool counts = gram.xx >= limits.floor && gram.yy >= limits.floor;
    const bool turns = counts && (cosine2 > square(epsilon<R>) || abs2(sine) < R(0x1p-10));
    sine_ = turns ? sine : T(0);
    shear_ = turns ? half_tangent : T(0);
    findings.oblique |= counts && cosine2 > square(limits.noise);
    findings.coarse |= turns && cosine2 + abs2(sine) > square(Limits<R>::fine);
  }

  TEPHRA_DEVICE void apply(T& x, T& y) const {
    x = mul_add(shear_, y, x);
    y = mul_add(sine_, x, y);
    x = mul_add(shear_, y, x);
  }

 private:
  TEPHRA_DEVICE static constexpr R square(R x) { return x * x; }

  T sine_;
  T shear_;
};

}  // namespace tephra::svd
