// Random numbers that depend on the seed alone, which <random>'s distributions do not.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace tephra::testing {

/// The SplitMix64 generator. Neighbouring seeds give unrelated streams.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

  std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15U); }

  /// An integer in [0, bound), for a bound far below 2^64.
  std::int64_t below(std::int64_t bound) {
    return static_cast<std::int64_t>(bits() % static_cast<std::uint64_t>(bound));
  }

  /// Uniform in (0, 1). An odd multiple of epsilon / 2, so that neither it nor 2 u - 1 is rounded.
  template <class R = double>
  R uniform() {
    using Limits = std::numeric_limits<R>;
    const auto odd = static_cast<std::int64_t>((bits() >> (64 - Limits::digits)) | 1U);
    return static_cast<R>(odd) * (Limits::epsilon() / 2);
  }

  /// Normal with mean 0 and variance 1, by the Box-Muller transform.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace tephra::testing
