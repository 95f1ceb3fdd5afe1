// Sums over groups of neighbouring lanes. The order of the additions is fixed, and lanes that
// receive the same sum receive the same bits.
#pragma once

#include "magmablas/simt/simt.hpp"

namespace tephra::simt {

/// The sum of `value` over each aligned group of `Lanes` lanes, or over every `Stride`-th of them.
template <int Lanes, int Stride = 1, Scalar T>
TEPHRA_DEVICE T sum(T value) {
  TEPHRA_UNROLL
  for (int mask = Stride; mask < Lanes; mask *= 2) {
    value += shuffle_xor(value, mask);
  }
  return value;
}

/// Sums `values[First..N)` over each aligned group of `Lanes` lanes, and returns the sum of
/// `values[i % N]` to lane i. Lanes with i % N < First get something finite if the values are.
/// Each round trades half of what is left, so this takes about N shuffles, not N log(Lanes).
template <int Lanes, int First, int Stride = 1, Scalar T, int N>
TEPHRA_DEVICE T scatter_sums(const T (&values)[N]) {
  static_assert(N * Stride <= Lanes && (N & (N - 1)) == 0);
  if constexpr (N == 1) {
    return sum<Lanes, Stride>(values[0]);
  } else {
    const bool keeps_odd = (lane_index() & Stride) != 0;
    T kept[N / 2] = {};
    TEPHRA_UNROLL
    for (int i = First / 2; i < N / 2; ++i) {
      const T odd = values[2 * i + 1];
      const T even = 2 * i < First ? odd : values[2 * i];
      kept[i] = (keeps_odd ? odd : even) + shuffle_xor(keeps_odd ? even : odd, Stride);
    }
    return scatter_sums<Lanes, First / 2, 2 * Stride>(kept);
  }
}

/// Replaces `values[First..N)` by their sums over each aligned group of `Lanes` lanes.
template <int Lanes, int First, Scalar T, int N>
TEPHRA_DEVICE void sum_each(T (&values)[N]) {
  // Scattering and handing back costs one round of latency, and pays from three rounds up.
  if constexpr (Lanes >= 8 && N <= Lanes && (N & (N - 1)) == 0 && N - First >= 3) {
    const T mine = scatter_sums<Lanes, First>(values);
    const int leader = lane_index() & ~(Lanes - 1);
    TEPHRA_UNROLL
    for (int i = First; i < N; ++i) {
      values[i] = shuffle(mine, leader + i);
    }
  } else {
    TEPHRA_UNROLL
    for (int i = First; i < N; ++i) {
      values[i] = sum<Lanes>(values[i]);
    }
  }
}

}  // namespace tephra::simt
