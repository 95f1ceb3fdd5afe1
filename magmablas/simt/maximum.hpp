// Maxima of unsigned words over groups of neighbouring lanes.
#pragma once

#include "magmablas/simt/simt.hpp"

namespace tephra::simt {

/// The largest `value` in each aligned group of `Lanes` lanes.
template <int Lanes>
TEPHRA_DEVICE unsigned maximum(unsigned value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  constexpr bool in_hardware = Lanes >= warp_size / 2;
  if constexpr (Lanes == warp_size) {
    value = __reduce_max_sync(all_lanes, value);
  } else if constexpr (in_hardware) {
    const bool first = lane_index() < Lanes;
    const unsigned of_first = __reduce_max_sync(all_lanes, first ? value : 0);
    const unsigned of_second = __reduce_max_sync(all_lanes, first ? 0 : value);
    value = first ? of_first : of_second;
  }
#else
  constexpr bool in_hardware = false;
#endif
  if constexpr (!in_hardware && Lanes > 1) {
    value = maximum<Lanes / 2>(greater(value, shuffle_word_xor(value, Lanes / 2)));
  }
  return value;
}

}  // namespace tephra::simt
