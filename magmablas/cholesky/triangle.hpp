// A lower triangle in shared memory, and the steps of its left-looking factorization. Each step is
// a warp's, on a strip: 32 rows of a panel of 16 columns.
#pragma once

#include "magmablas/cholesky/lower.hpp"
#include "magmablas/cholesky/rows.hpp"
#include "magmablas/simt/mma.hpp"

namespace tephra::cholesky {

/// The first panel has only 8 columns if that suffices. It is cheap there, and leaves no sliver of
/// rows to the later ones.
template <Scalar T>
class Triangle {
 public:
  static constexpr int width = 16;

  /// Columns from `first` on, from the diagonal down. What lies outside the matrix is undefined.
  struct Panel {
    T* data;
    int ld;
    int first;
    int cols;    ///< 8 or 16.
    int height;  ///< A multiple of that, or 0 if there is no such panel.

    TEPHRA_DEVICE T& operator()(int i, int c) const { return data[i + c * ld]; }
  };

  TEPHRA_HOST_DEVICE static constexpr int panels(int n) { return ceil_div(n, width); }

  /// What a matrix of order n takes, a multiple of 16.
  TEPHRA_HOST_DEVICE static constexpr int bytes(int n) {
    const int missing = panels(n) * width - round_up(n, 8);
    const int elements = start(panels(n)) - missing * ld(panels(n) - 1);
    return static_cast<int>(sizeof(Scales) + elements * sizeof(T));
  }

  TEPHRA_DEVICE Triangle(void* memory, const Lower<T>& A)
      : A_(A), scales_(static_cast<Scales*>(memory)), end_(round_up(A.rows, 8)) {}

  [[nodiscard]] TEPHRA_DEVICE Panel panel(int p) const {
    const int later = panels(A_.rows) - 1 - p;
    const int first = greater(end_ - (later + 1) * width, 0);
    return {reinterpret_cast<T*>(scales_ + 1) + start(later), ld(later), first,
            end_ - later * width - first, p < 0 || later < 0 ? 0 : end_ - first};
  }

  /// Starts to copy the strip at row i of a panel from global memory.
  TEPHRA_DEVICE void fetch(const Panel& P, int i) const {
    for_strip(P, i, [](T& shared, T& global) { simt::copy_async(shared, global); });
  }

  TEPHRA_DEVICE void store(const Panel& P, int i) const {
    for_strip(P, i, [](T& shared, T& global) { global = shared; });
  }

  /// Subtracts the share of the finished panels in [from, to), which is not empty.
  TEPHRA_DEVICE void update(const Panel& P, int i, int from, int to) const {
    // A fragment's rows g and g + 8 stand for rows 2 g and 2 g + 1, which move in one access.
    using Fragment = simt::Fragment<simt::Wide<T>>;
    using Pair = simt::Pack<T, 2>;
    const int row = i + 2 * Fragment::row();
    const auto for_halves = [&](auto visit) {
      visit(0);
      if (i + 16 < P.height) {
        visit(1);
      }
    };
    Fragment sums[2][2] = {};
    TEPHRA_NO_UNROLL
    for (int p = from; p < to; ++p) {
      Panel done = panel(p);
      done.data += P.first - done.first;
      TEPHRA_NO_UNROLL
      for (int k = 0; k < done.cols; k += 8, done.data += 8 * done.ld) {
        for_halves([&](int half) {
          Fragment a;
          TEPHRA_UNROLL
          for (int e = 0; e < 2; ++e) {
            const Pair pair = reinterpret_cast<Pair&>(done(row + 16 * half, Fragment::col() + e));
            a.at[0][e] = simt::convert<simt::Wide<T>>(pair.at[0]);
            a.at[1][e] = simt::convert<simt::Wide<T>>(pair.at[1]);
          }
          simt::mma(sums[half], a, [&](int n, int c, int r) { return conj(done(8 * n + r, c)); });
        });
      }
    }
    for_halves([&](int half) {
      TEPHRA_UNROLL
      for (int x = 0; x < 4; ++x) {
        const int n = x / 2;
        const int e = x % 2;
        Pair& home = reinterpret_cast<Pair&>(P(row + 16 * half, 8 * n + Fragment::col() + e));
        Pair pair = home;
        pair.at[0] -= simt::convert<T>(sums[half][n].at[0][e]);
        pair.at[1] -= simt::convert<T>(sums[half][n].at[1][e]);
        home = pair;
      }
    });
  }

  /// Factors the first strip. Returns LAPACK's info for the matrix, had no earlier panel failed.
  [[nodiscard]] TEPHRA_DEVICE int factor(const Panel& P) const {
    const int lane = simt::lane_index();
    const int cols = lesser(P.cols, A_.cols - P.first);
    Mine rows = rows_of(P, 0);
    rows.pivot[0] = lane < cols ? real(P(lane, lane)) : 1;
    rows.template factor<width>(cols, [&](int c) { return &P(0, c); }, P.height);
    simt::sync_warp();
    if (lane < cols) {
      scales_->at[lane] = column_scale(rows.pivot[0]);
      P(lane, lane) = diagonal_of(rows.pivot[0]);
    }
    const int status = rows.info(cols);
    return status == 0 ? 0 : P.first + status;
  }

  /// Finishes a later strip, after that.
  TEPHRA_DEVICE void substitute(const Panel& P, int i) const {
    const int row = i + simt::lane_index();
    Mine rows = rows_of(P, i);
    rows.template substitute<8>(P.cols, [&](int c) { return &P(0, c); }, scales_->at);
    for_row(P, row, [&](int c) { P(row, c) = rows.at[0][c]; });
  }

 private:
  using Mine = Rows<T, Layout{simt::warp_size, 1, 1, width}>;
  using Scales = simt::Pack<Real<T>, width>;  ///< The reciprocals of a panel's diagonal.

  /// The padding spreads a fragment over all banks.
  static constexpr int padding = simt::vector_length<T>;

  // Of the panel that so many follow. The last comes first in memory.
  TEPHRA_HOST_DEVICE static constexpr int ld(int later) { return (later + 1) * width + padding; }
  TEPHRA_HOST_DEVICE static constexpr int start(int later) {
    return later * width * ((later + 1) * (width / 2) + padding);
  }

  template <class Move>
  TEPHRA_DEVICE void for_strip(const Panel& P, int i, Move move) const {
    Lower<T> left = A_;
    left.cols = lesser(A_.cols, P.first + P.cols);
    left.template for_strip<width>(P.first + i, P.first,
                                   [&](int r, int c, T& global) { move(P(i + r, c), global); });
  }

  /// Calls `visit(c)` for the columns of a panel, if it has that row.
  template <class Visit>
  TEPHRA_DEVICE static void for_row(const Panel& P, int row, Visit visit) {
    TEPHRA_UNROLL
    for (int c = 0; c < width; ++c) {
      if (row < P.height && (c < 8 || P.cols == width)) {
        visit(c);
      }
    }
  }

  TEPHRA_DEVICE static Mine rows_of(const Panel& P, int i) {
    const int row = i + simt::lane_index();
    Mine rows = {};
    for_row(P, row, [&](int c) { rows.at[0][c] = P(row, c); });
    return rows;
  }

  Lower<T> A_;
  Scales* scales_;  ///< The panels follow.
  int end_;         ///< The order, rounded up to a multiple of 8.
};

}  // namespace tephra::cholesky
