// Making the most of the cache that all multiprocessors share.
#pragma once

#include "magmablas/simt/simt.hpp"

namespace tephra::simt {

/// The first of this block's matrices, in a kernel that is bound by memory. Blocks start at the end
/// of the batch, which whoever wrote it has most likely left in the cache.
template <int PerBlock>
TEPHRA_DEVICE Index first_from_end(Index count) {
  static_assert((PerBlock & (PerBlock - 1)) == 0);
  return ((count - 1) & -PerBlock) - Index{block_index()} * PerBlock;
}

/// Starts to bring what lies at a `global` address into the cache.
TEPHRA_DEVICE void prefetch([[maybe_unused]] const void* global) {
#if defined(__CUDA_ARCH__)
  asm volatile("prefetch.global.L2 [%0];" ::"l"(global));
#endif
}

/// For a kernel that gives `Lanes` threads to each matrix, from the last down. A team waits for its
/// pointer and then for its matrix, so team b sends for the pointer of one that starts a little
/// later. The array may be null.
template <int Lanes, class T>
TEPHRA_DEVICE void prefetch_pointer(T* const* pointers, Index b) {
  constexpr Index lead = 32768 / Lanes;
  if (pointers != nullptr && b >= lead) {
    prefetch(static_cast<const void*>(pointers + (b - lead)));
  }
}

}  // namespace tephra::simt
