// Brings the columns in a sheet up to date with the factored columns before them, which are in
// global memory and each have the order of rows that their own sheet had.
#pragma once

#include "magmablas/lu/left_looking.hpp"
#include "magmablas/lu/sheet.hpp"

namespace tephra::lu {

template <Scalar T>
class CatchUp {
 public:
  /// Sheets are `width` wide, `history` has their moves, and this takes `spare` shared memory.
  TEPHRA_DEVICE CatchUp(const Matrix<T>& A, const Sheet<T>& sheet, int width, const Moves* history,
                        T* spare)
      : A_(A),
        sheet_(sheet),
        width_(width),
        known_(lesser(sheet.first, sheet.rows)),
        history_(history),
        triangle_(reinterpret_cast<Column*>(spare)) {}

  /// Loads the sheet too. The whole block calls this, and needs a barrier afterwards.
  TEPHRA_DEVICE void run() const {
    int k = 0;
    int end = 0;  // Of the sheet that column k was in.
    int depth = lesser(width_, most_depth);
    fetch_triangle(k, depth);
    sheet_.load(A_);
    TEPHRA_NO_UNROLL
    while (k < known_) {
      const int moved = k == end ? lesser(end += width_, known_) : k;
      simt::wait_copies();
      simt::sync_block();
      Tiles first;
      load(first, k, depth, k + depth + height(depth) * simt::warp_index());
      TEPHRA_NO_UNROLL
      for (int c = sheet_.first + simt::thread_index(); c < sheet_.cols; c += simt::block_size()) {
        TEPHRA_NO_UNROLL
        for (int j = k; j < moved; j += step) {
          sheet_.interchange(history_[j / step], j, c);
        }
        solve(k, lesser(depth, known_ - k), c);
      }
      const int next = k + depth;
      const int next_depth = lesser(next == end ? width_ : end - next, most_depth);
      simt::sync_block();
      fetch_triangle(next, next_depth);
      multiply(first, k, depth);
      k = next;
      depth = next_depth;
    }
    simt::wait_copies();
  }

 private:
  static constexpr int step = resident_step;
  static constexpr int most_depth = left_looking_depth<T>;
  static constexpr int tiles = most_depth / step;

  using Column = simt::Pack<T, step>;
  using Wide = simt::Wide<T>;
  /// The tiles of L that a warp reads together: all across the depth, and then down.
  using Tiles = simt::Fragment<T>[tiles];

  TEPHRA_DEVICE static int height(int depth) {
    return depth == step ? 16 * tiles : depth == 2 * step ? 8 * tiles : 16;
  }
  [[nodiscard]] TEPHRA_DEVICE Column* block(int i, int j) const {
    return triangle_ + step * (i * (i + 1) / 2 + j);
  }

  /// Starts to copy what lies below the diagonal of the square at (k, k).
  TEPHRA_DEVICE void fetch_triangle(int k, int depth) const {
    const int i = simt::lane_index();
    TEPHRA_NO_UNROLL
    for (int j = simt::warp_index(); j < i && i < lesser(depth, known_ - k);
         j += simt::block_size() / simt::warp_size) {
      simt::copy_async(block(i / step, j / step)[j % step].at[i % step], A_(k + i, k + j));
    }
  }

  /// Solves with the triangle, from row k of column c on.
  TEPHRA_DEVICE void solve(int k, int depth, int c) const {
    TEPHRA_NO_UNROLL
    for (int i = 0; step * i < depth; ++i) {
      T x[step];
      TEPHRA_UNROLL
      for (int r = 0; r < step; ++r) {
        x[r] = sheet_(k + step * i + r, c);
      }
      const auto subtract = [&](const Column L, T known, int first) {
        TEPHRA_UNROLL
        for (int r = first; r < step; ++r) {
          x[r] = mul_add(-L.at[r], known, x[r]);
        }
      };
      TEPHRA_NO_UNROLL
      for (int j = 0; j < i; ++j) {
        TEPHRA_UNROLL
        for (int r = 0; r < step; ++r) {
          subtract(block(i, j)[r], sheet_(k + step * j + r, c), 0);
        }
      }
      TEPHRA_UNROLL
      for (int r = 0; r < step; ++r) {
        subtract(block(i, i)[r], x[r], r + 1);
      }
      TEPHRA_UNROLL
      for (int r = 0; r < step; ++r) {
        sheet_(k + step * i + r, c) = x[r];
      }
    }
  }

  /// Reads L from (top, k) on. The last row stands in for those that the matrix does not have.
  TEPHRA_DEVICE void load(Tiles& L, int k, int depth, int top) const {
    if (top >= sheet_.rows) {
      return;
    }
    const T* const corner = &A_(0, k + simt::Fragment<T>::col());
    TEPHRA_UNROLL
    for (int t = 0; t < tiles; ++t) {
      const int down = depth == step ? t : depth == 2 * step ? t / 2 : 0;
      const int across = lesser(depth == 2 * step ? t % 2 * step : t * step, depth - step);
      const T* const columns = simt::in_global_memory(corner + across * A_.ld);
      TEPHRA_UNROLL
      for (int h = 0; h < 2; ++h) {
        const int i = lesser(top + 16 * down + 8 * h + Sheet<T>::own_row(), sheet_.rows - 1);
        L[t].at[h][0] = columns[i];
        L[t].at[h][1] = columns[i + A_.ld];
      }
    }
  }

  /// Subtracts L U below the triangle, given the `next` part of L for this warp.
  TEPHRA_DEVICE void multiply(Tiles& next, int k, int depth) const {
    const int stride = height(depth) * (simt::block_size() / simt::warp_size);
    TEPHRA_NO_UNROLL
    for (int top = k + depth + height(depth) * simt::warp_index(); top < sheet_.rows;
         top += stride) {
      simt::Fragment<Wide> L[tiles];
      TEPHRA_UNROLL
      for (int t = 0; t < tiles; ++t) {
        L[t] = simt::convert<Wide>(next[t]);
      }
      load(next, k, depth, top + stride);
      simt::static_for<tiles + 1, 1>([&](auto across) {
        constexpr int Across = decltype(across)::value;
        if (depth == step * Across) {
          subtract<Across>(L, k, top);
        }
      });
    }
  }

  template <int Across>
  TEPHRA_DEVICE void subtract(const simt::Fragment<Wide> (&L)[tiles], int k, int top) const {
    constexpr int down = tiles / Across;
    TEPHRA_NO_UNROLL
    for (int c = sheet_.first; c < sheet_.cols; c += step) {
      simt::Fragment<Wide> sums[down][1];
      TEPHRA_UNROLL
      for (int d = 0; d < down; ++d) {
        const int i = d == 0 || top + 16 * d < sheet_.rows ? top + 16 * d : top;
        sums[d][0] = sheet_.fragment(i + Sheet<T>::own_row(), c, i + 8 < sheet_.rows);
        TEPHRA_UNROLL
        for (int a = 0; a < Across; ++a) {
          simt::mma(sums[d], L[d * Across + a],
                    [&](int, int row, int col) { return -sheet_(k + step * a + row, c + col); });
        }
      }
      TEPHRA_UNROLL
      for (int d = 0; d < down; ++d) {
        if (const int i = top + 16 * d; d == 0 || i < sheet_.rows) {
          sheet_.put(sums[d][0], i + Sheet<T>::own_row(), c, i + 8 < sheet_.rows);
        }
      }
    }
  }

  const Matrix<T>& A_;
  Sheet<T> sheet_;
  int width_;
  int known_;  ///< The pivots before the sheet.
  const Moves* history_;
  Column* triangle_;  ///< In blocks, row by row.
};

}  // namespace tephra::lu
