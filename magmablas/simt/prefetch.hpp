// A hint to the cache that all multiprocessors share.
#pragma once

#include "magmablas/simt/simt.hpp"

namespace tephra::simt {

/// Starts to bring what lies at a `global` address into that cache.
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
