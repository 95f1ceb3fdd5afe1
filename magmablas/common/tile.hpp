// One thread's share of a matrix that a team holds in registers.
//
// Registers cannot be indexed at run time, so a factorization is unrolled over the column slots
// of the tile, and loops over the `across` columns that a slot stands for. In slot C the slots to
// its left, and the row slots above the diagonal, are known to be finished and cost nothing.
//
// A matrix smaller than the team's frame is slid down the frame's diagonal as far as it will go.
// It then starts in a later slot, and costs what its own size suggests.
#pragma once

#include "magmablas/common/layout.hpp"
#include "magmablas/simt/simt.hpp"

namespace tephra {

/// How far an m by n matrix slides in a frame of `height` by `width`.
constexpr int slide(Index height, Index width, Index m, Index n) {
  return static_cast<int>(lesser(height - m, width - n));
}

/// The resident blocks that leave a thread its tile and about 60 registers to work with.
template <Scalar T>
constexpr int blocks_that_fit(Layout layout, int threads) {
  const int tile = layout.rows * layout.cols * static_cast<int>(sizeof(T)) / 4;
  const int warps = tile <= 16 ? 40 : tile <= 32 ? 20 : tile <= 72 ? 16 : tile <= 100 ? 12 : 8;
  return greater(1, warps * simt::warp_size / threads);
}

template <Scalar T, Layout L>
struct Tile {
  static_assert(L.rows <= 32);

  T at[L.rows][L.cols];
  int first_row;  ///< Of the matrix, for `at[0][0]`. Elements outside the matrix hold zero.
  int first_col;

  [[nodiscard]] TEPHRA_DEVICE int row(int r) const { return first_row + r * L.down; }
  [[nodiscard]] TEPHRA_DEVICE int col(int c) const { return first_col + c * L.across; }

  /// The end of the row slots that the diagonal has entered by the end of column slot C.
  template <int C>
  static constexpr int diagonal_end = lesser(L.rows, ceil_div((C + 1) * L.across, L.down));

  /// Whether row slot r lies below the diagonal of column j, which is in slot C.
  template <int C>
  [[nodiscard]] TEPHRA_DEVICE bool below(int r, int j) const {
    return r >= diagonal_end<C> || row(r) > j;
  }

  template <int C>
  [[nodiscard]] TEPHRA_DEVICE bool on_diagonal(int r, int j) const {
    return r < diagonal_end<C> && row(r) == j;
  }

  /// Places the tile with `at[0][0]` on element (i, j) of A, and fills it.
  TEPHRA_DEVICE void load(const Matrix<T>& A, int i, int j) {
    first_row = i;
    first_col = j;
    rows_inside_ = 0;
    TEPHRA_UNROLL
    for (int r = 0; r < L.rows; ++r) {
      rows_inside_ |= static_cast<unsigned>(row(r)) < static_cast<unsigned>(A.rows) ? 1U << r : 0U;
    }
    origin_ = &A(first_row, first_col);
    TEPHRA_UNROLL
    for (int c = 0; c < L.cols; ++c) {
      for_column(A, c, [&](int r, bool inside, T& home) { at[r][c] = inside ? home : T(0); });
    }
  }

  TEPHRA_DEVICE void store(const Matrix<T>& A, int c) const {
    for_column(A, c, [&](int r, bool inside, T& home) {
      if (inside) {
        home = at[r][c];
      }
    });
  }

  /// Multiplies what column slot C holds below row j by `factor`, from row slot Top down.
  template <int C, int Top, class Factor>
  TEPHRA_DEVICE void scale_below(int j, Factor factor) {
    TEPHRA_UNROLL
    for (int r = Top; r < L.rows; ++r) {
      at[r][C] = at[r][C] * (below<C>(r, j) ? factor : Factor(1));
    }
  }

  /// This thread's part of v^H A, for the column slots from C and the row slots from Top.
  template <int C, int Top>
  TEPHRA_DEVICE void dot(const T (&v)[L.rows], T (&sums)[L.cols]) const {
    TEPHRA_UNROLL
    for (int c = C; c < L.cols; ++c) {
      // Few columns of many rows would be one long chain of dependent additions.
      constexpr bool two_chains = L.cols - C <= 2 && L.rows - Top >= 6;
      T chain[2] = {conj(v[Top]) * at[Top][c], T(0)};
      TEPHRA_UNROLL
      for (int r = Top + 1; r < L.rows; ++r) {
        T& sum = chain[two_chains ? (r - Top) % 2 : 0];
        sum = mul_add(conj(v[r]), at[r][c], sum);
      }
      sums[c] = two_chains ? chain[0] + chain[1] : chain[0];
    }
  }

  /// A += v w in the columns to the right of j, which is in slot C.
  template <int C, int Top>
  TEPHRA_DEVICE void update(int j, const T (&v)[L.rows], const T (&w)[L.cols]) {
    TEPHRA_UNROLL
    for (int c = C; c < L.cols; ++c) {
      if (c > C || (L.across > 1 && col(C) > j)) {
        TEPHRA_UNROLL
        for (int r = Top; r < L.rows; ++r) {
          at[r][c] = mul_add(v[r], w[c], at[r][c]);
        }
      }
    }
  }

 private:
  template <class Move>
  TEPHRA_DEVICE void for_column(const Matrix<T>& A, int c, Move move) const {
    const bool present = static_cast<unsigned>(col(c)) < static_cast<unsigned>(A.cols);
    const unsigned inside = simt::afresh(present ? rows_inside_ : 0U);
    T* const column = origin_ + simt::afresh(A.ld) * (c * L.across);
    TEPHRA_UNROLL
    for (int r = 0; r < L.rows; ++r) {
      move(r, (inside & (1U << r)) != 0, column[r * L.down]);
    }
  }

  T* origin_;
  unsigned rows_inside_;  ///< A bit for each row slot.
};

}  // namespace tephra
