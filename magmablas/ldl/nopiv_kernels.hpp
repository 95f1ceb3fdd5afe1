// The factorization without pivoting, in which the upper triangle is the transpose of a lower one.
#pragma once

#include "magmablas/ldl/pivot.hpp"
#include "magmablas/simt/simt.hpp"

namespace tephra::ldl {

/// Right-looking, in one thread block or on the host.
template <Scalar T>
struct BlockKernel {
  static constexpr int max_threads = 512;
  static constexpr int min_blocks = 1;

  /// The indices `first`, `first + stride` and so on.
  struct Share {
    int first;
    int stride;
  };

  Strided<T> A;
  Index offset;
  Info* info;

  TEPHRA_DEVICE void operator()() const {
    for (Index k = 0; k < A.rows; ++k) {
      const Real<T> pivot = real(A(k, k));
      update(k, pivot, {simt::lane_index(), simt::warp_size},
             {simt::warp_index(), simt::block_size() / simt::warp_size});
      simt::sync_block();
      finish(k, pivot, {simt::thread_index(), simt::block_size()});
    }
  }

  void run_on_host() const {
    for (Index k = 0; k < A.rows; ++k) {
      update(k, real(A(k, k)), {0, 1}, {0, 1});
      finish(k, real(A(k, k)), {0, 1});
    }
  }

  TEPHRA_HOST_DEVICE void update(Index k, Real<T> pivot, Share rows, Share columns) const {
    for (Index i = k + 1 + rows.first; i < A.rows; i += rows.stride) {
      const T l = multiplier(A(i, k), pivot);
      for (Index j = k + 1 + columns.first; j <= i; j += columns.stride) {
        A(i, j) = mul_add(-l, conj(A(j, k)), A(i, j));
      }
    }
  }

  /// No later step reads column k.
  TEPHRA_HOST_DEVICE void finish(Index k, Real<T> pivot, Share rows) const {
    for (Index i = k + rows.first; i < A.rows; i += rows.stride) {
      A(i, k) = i == k ? T(pivot) : multiplier(A(i, k), pivot);
    }
    if (rows.first == 0 && is_singular(pivot) && *info == 0) {
      *info = static_cast<Info>(offset + k + 1);
    }
  }
};

template <Scalar T>
struct SplitPanel {
  Uplo uplo;
  Matrix<T> block;
  Matrix<T> panel;
  Matrix<T> W;

  TEPHRA_HOST_DEVICE void operator()(Index element) const {
    const Index i = element % panel.rows;
    const Index j = element / panel.rows;
    const Index k = uplo == Uplo::lower ? j : i;
    W(i, j) = panel(i, j);
    panel(i, j) = multiplier(W(i, j), real(block(k, k)));
  }
};

}  // namespace tephra::ldl
