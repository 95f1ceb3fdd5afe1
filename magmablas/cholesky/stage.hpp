// A warp's shared memory for 32 rows of a lower trapezoid, and the left-looking update in it.
#pragma once

#include "magmablas/cholesky/lower.hpp"
#include "magmablas/simt/mma.hpp"

namespace tephra::cholesky {

/// `Cols` columns of 32 rows, as those of the lower trapezoid whichever way that lies in memory.
/// What a copy finds outside the trapezoid it leaves as it is, on both sides.
template <Scalar T, int Cols>
struct alignas(16) Stage {
  static constexpr int height = simt::warp_size;

  /// The padding spreads a fragment over all banks.
  T at[Cols][height + simt::vector_length<T>];

  /// Starts to copy the block of A at (i, j). If `Inner`, it lies left of the diagonal.
  template <bool Inner = false>
  TEPHRA_DEVICE void fetch(const Lower<T>& A, int i, int j) {
    A.template for_strip<Cols, Inner>(
        i, j, [&](int r, int c, T& global) { simt::copy_async(at[c][r], global); });
  }

  TEPHRA_DEVICE void store(const Lower<T>& A, int i, int j) {
    A.template for_strip<Cols>(i, j, [&](int r, int c, T& global) { global = at[c][r]; });
  }
};

/// Waits for all that the warp has fetched.
TEPHRA_DEVICE void await_fetches() {
  simt::wait_copies();
  simt::sync_warp();
}

/// Where a warp brings a tile of `Width` columns up to date. The operands stream, `Depth` columns
/// at a time, through the memory that the tile then takes.
template <Scalar T, int Width, int Depth>
union Workbench {
  static_assert(Width % Depth == 0 && Depth % 8 == 0);

  Stage<T, Width> tile;
  Stage<T, Depth> operands[2][2];

  /// tile = A(i:, j:) - A(i:, :j) A(j:, :j)^H, where j is a multiple of `Depth`.
  TEPHRA_DEVICE void gather(const Lower<T>& A, int i, int j) {
    Sums sums = {};
    if (j > 0) {
      multiply(A, i, j, sums);
      simt::sync_warp();
    }
    tile.fetch(A, i, j);
    await_fetches();
    if (j == 0) {
      return;
    }
    TEPHRA_UNROLL
    for (int half = 0; half < 2; ++half) {
      TEPHRA_UNROLL
      for (int n = 0; n < Width / 8; ++n) {
        for_fragment(tile, 16 * half, 8 * n, [&](int h, int e, T& element) {
          element -= simt::convert<T>(sums[half][n].at[h][e]);
        });
      }
    }
    simt::sync_warp();
  }

 private:
  using Fragment = simt::Fragment<simt::Wide<T>>;
  using Sums = Fragment[2][Width / 8];

  template <int Cols, class Visit>
  TEPHRA_DEVICE static void for_fragment(Stage<T, Cols>& stage, int i, int j, Visit visit) {
    TEPHRA_UNROLL
    for (int x = 0; x < 4; ++x) {
      const int h = x / 2;
      const int e = x % 2;
      visit(h, e, stage.at[j + Fragment::col() + e][i + Fragment::row() + 8 * h]);
    }
  }

  TEPHRA_DEVICE void multiply(const Lower<T>& A, int i, int j, Sums& sums) {
    // On the diagonal the two operands are one.
    const int second = i == j ? 0 : 1;
    TEPHRA_NO_UNROLL
    for (int k = 0, turn = 0; k <= j; k += Depth, turn ^= 1) {
      await_fetches();
      if (k < j) {
        operands[turn][0].template fetch<true>(A, i, k);
        if (i != j) {
          operands[turn][1].template fetch<true>(A, j, k);
        }
      }
      if (k > 0) {
        accumulate(operands[turn ^ 1][0], operands[turn ^ 1][second], sums);
      }
    }
  }

  /// sums += left right^H.
  TEPHRA_DEVICE static void accumulate(Stage<T, Depth>& left, const Stage<T, Depth>& right,
                                       Sums& sums) {
    TEPHRA_UNROLL
    for (int first = 0; first < Depth; first += 8) {
      TEPHRA_UNROLL
      for (int half = 0; half < 2; ++half) {
        Fragment a;
        for_fragment(left, 16 * half, first, [&](int h, int e, T& element) {
          a.at[h][e] = simt::convert<simt::Wide<T>>(element);
        });
        simt::mma(sums[half], a,
                  [&](int n, int k, int c) { return conj(right.at[first + k][8 * n + c]); });
      }
    }
  }
};

}  // namespace tephra::cholesky
