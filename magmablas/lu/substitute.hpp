// Forward substitution in a warp's fragment.
#pragma once

#include "magmablas/simt/mma.hpp"

namespace tephra::lu {

/// Solves with the unit lower triangle of the 8 by 8 `L(i, j)`, for each row of x.
template <Scalar T, class Triangle>
TEPHRA_DEVICE simt::Fragment<T> substitute(simt::Fragment<T> x, Triangle L) {
  using Fragment = simt::Fragment<T>;
  TEPHRA_UNROLL
  for (int j = 0; j < 7; ++j) {
    TEPHRA_UNROLL
    for (int h = 0; h < 2; ++h) {
      const T known = -simt::shuffle(x.at[h][j % 2], 4 * Fragment::row() + j / 2);
      TEPHRA_UNROLL
      for (int e = 0; e < 2; ++e) {
        const int i = Fragment::col() + e;
        const T less = mul_add(L(i, j), known, x.at[h][e]);
        x.at[h][e] = i > j ? less : x.at[h][e];
      }
    }
  }
  return x;
}

}  // namespace tephra::lu
