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

/// The bytes that one such hint is good for.
inline constexpr int cache_line = 128;

/// A team of `Lanes` sends for a matrix of up to `Rows` by `Cols`.
template <int Lanes, int Rows, int Cols, class T>
TEPHRA_DEVICE void prefetch_matrix(const Matrix<T>& A, int member) {
  constexpr int line = cache_line / sizeof(T);
  TEPHRA_UNROLL
  for (int first = 0; first < Rows * Cols; first += Lanes * line) {
    const int e = first + member * line;
    if (e % Rows < A.rows && e / Rows < A.cols) {
      prefetch(&A(e % Rows, e / Rows));
    }
  }
}

/// The block sends for a matrix.
template <class T>
TEPHRA_DEVICE void prefetch_matrix(const Matrix<T>& A) {
  TEPHRA_NO_UNROLL
  for (int j = thread_index(); j < A.cols; j += block_size()) {
    TEPHRA_NO_UNROLL
    for (int i = 0; i < A.rows; i += cache_line / sizeof(T)) {
      prefetch(&A(i, j));
    }
  }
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
