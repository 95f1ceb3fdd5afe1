// A warp's matrix product when both factors are in memory. It needs no shuffles on any card.
#pragma once

#include "magmablas/simt/mma.hpp"

namespace tephra::simt {

/// c += a b, where c is 16 M by 8 N, and `a(i, k)` and `b(j, k)` read elements (i, k) of a and
/// (k, j) of b, for k in [0, 8). Neighbouring lanes of a quad read neighbouring k.
template <Scalar T, int M, int N, class Left, class Right>
TEPHRA_DEVICE void add_product(Fragment<T> (&c)[M][N], Left a, Right b) {
  const int row = Fragment<T>::row();
  if constexpr (has_fp64_tensor_cores) {
    const int k = lane_index() & 3;
    TEPHRA_UNROLL
    for (int m = 0; m < M; ++m) {
      const int i = 16 * m + row;
      const Fragment<T> left{{{convert<T>(a(i, k)), convert<T>(a(i, k + 4))},
                              {convert<T>(a(i + 8, k)), convert<T>(a(i + 8, k + 4))}}};
      TEPHRA_UNROLL
      for (int n = 0; n < N; ++n) {
        detail::tensor_product(c[m][n], left, convert<T>(b(8 * n + row, k)),
                               convert<T>(b(8 * n + row, k + 4)));
      }
    }
  } else {
    TEPHRA_NO_UNROLL
    for (int k = 0; k < 8; ++k) {
      T right[2 * N];
      TEPHRA_UNROLL
      for (int j = 0; j < 2 * N; ++j) {
        right[j] = b(8 * (j / 2) + Fragment<T>::col() + j % 2, k);
      }
      TEPHRA_UNROLL
      for (int i = 0; i < 2 * M; ++i) {
        const T left = a(8 * i + row, k);
        TEPHRA_UNROLL
        for (int j = 0; j < 2 * N; ++j) {
          T& sum = c[i / 2][j / 2].at[i % 2][j % 2];
          sum = mul_add(left, right[j], sum);
        }
      }
    }
  }
}

}  // namespace tephra::simt
