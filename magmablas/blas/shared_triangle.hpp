// A lower triangle in shared memory, as 8 by 8 blocks, and what a warp does with a column of them.
//
// The vectors are the rows of a fragment, so a quad of lanes holds eight elements of two vectors.
// Whatever lies above the diagonal or past the last row is never filled, and reaches no result.
#pragma once

#include "magmablas/blas/strided.hpp"
#include "magmablas/common/divisor.hpp"
#include "magmablas/simt/mma.hpp"

namespace tephra::blas {

template <Scalar T>
class SharedTriangle {
  using Wide = simt::Wide<T>;
  using Fragment = simt::Fragment<Wide>;
  using Pair = simt::Pack<T, 2>;

  /// Pairs are permuted within rows, so that a column, too, is read without a bank conflict.
  struct Block {
    Pair pairs[8][4];

    TEPHRA_DEVICE Pair& pair(int i, int p) { return pairs[i][p ^ (i >> 1)]; }
    TEPHRA_DEVICE T& operator()(int i, int j) { return pair(i, j >> 1).at[j & 1]; }
  };

 public:
  /// A view of the block's shared memory, at the first column of blocks.
  TEPHRA_DEVICE explicit SharedTriangle(int order)
      : height_(ceil_div(order, 8)),
        diagonal_(static_cast<Divisor<Wide>*>(simt::shared_memory())),
        column_(reinterpret_cast<Block*>(diagonal_ + 8 * height_)) {}

  /// Starts to copy what is stored below the diagonal of L. All threads take part.
  TEPHRA_DEVICE void fetch(const Strided<T>& L) const {
    // A warp copies a block at a time, and goes from block to block in the order of memory.
    const bool by_rows = L.down != 1 && L.down != -1;
    const int lane = simt::lane_index();
    const int i = by_rows ? lane >> 3 : lane >> 2;
    const int j = by_rows ? lane & 7 : lane & 3;
    const int di = by_rows ? 4 : 0;
    const int dj = 4 - di;
    const Index second = di * L.down + dj * L.across;
    const Index step = 8 * (by_rows ? L.across : L.down);
    const int order = static_cast<int>(L.rows);
    for (int line = simt::warp_index(); line < height_;
         line += simt::block_size() / simt::warp_size) {
      int row = 8 * line + i;
      int col = by_rows ? j : 8 * line + j;
      const T* from = &L(row, col);
      Block* to = &column_[by_rows ? line : line * height_ - line * (line - 1) / 2];
      const int blocks = by_rows ? line + 1 : height_ - line;
      TEPHRA_NO_UNROLL
      for (int n = 0; n < blocks; ++n, from += step, row += 2 * dj, col += 2 * di) {
        if (col < row && row < order) {
          simt::copy_async((*to)(i, j), *from);
        }
        if (col + dj < row + di && row + di < order) {
          simt::copy_async((*to)(i + di, j + dj), from[second]);
        }
        to += by_rows ? height_ - 1 - n : 1;
      }
    }
  }

  /// Keeps the diagonal ready to divide by, or else to multiply by. All threads take part.
  TEPHRA_DEVICE void fetch_diagonal(const Strided<T>& L, Diag diag, bool invert) const {
    for (int i = simt::thread_index(); i < 8 * height_; i += simt::block_size()) {
      const Wide d = simt::convert<Wide>(i < L.rows && diag == Diag::non_unit ? L(i, i) : T(1));
      diagonal_[i] = invert ? Divisor<Wide>::of(d) : Divisor<Wide>{d, 1};
    }
  }

  [[nodiscard]] TEPHRA_DEVICE bool done() const { return height_ == 0; }

  /// Substitutes through the diagonal block. Each lane solves for its two elements in every round,
  /// and is right from its own round on.
  [[nodiscard]] TEPHRA_DEVICE Fragment solve(Fragment b) const {
    const int i = Fragment::col();
    const Divisor<Wide> first = diagonal_[i];
    const Divisor<Wide> second = diagonal_[i + 1];
    const Wide between = simt::convert<Wide>((*column_)(i + 1, i));
    Fragment x;
    TEPHRA_UNROLL
    for (int round = 0; round < 4; ++round) {
      TEPHRA_UNROLL
      for (int h = 0; h < 2; ++h) {
        x.at[h][0] = first.divide(b.at[h][0]);
        x.at[h][1] = second.divide(mul_add(-between, x.at[h][0], b.at[h][1]));
      }
      if (round < 3) {
        pass_down<true>(b, x, round);
      }
    }
    return x;
  }

  /// sum + D x, where D is the diagonal block.
  [[nodiscard]] TEPHRA_DEVICE Fragment multiply(const Fragment& x, Fragment sum) const {
    const int i = Fragment::col();
    const Wide between = simt::convert<Wide>((*column_)(i + 1, i));
    TEPHRA_UNROLL
    for (int h = 0; h < 2; ++h) {
      sum.at[h][0] = mul_add(diagonal_[i].reciprocal, x.at[h][0], sum.at[h][0]);
      sum.at[h][1] = mul_add(diagonal_[i + 1].reciprocal, x.at[h][1],
                             mul_add(between, x.at[h][0], sum.at[h][1]));
    }
    TEPHRA_UNROLL
    for (int round = 0; round < 3; ++round) {
      pass_down<false>(sum, x, round);
    }
    return sum;
  }

  /// rest[n - 1] = rest[n] + (block n of this column) x, and moves on to the next column. The shift
  /// keeps the register indices constant in a loop that is not unrolled.
  template <int N>
  TEPHRA_DEVICE void advance(Fragment (&rest)[N], const Fragment& x) {
    // Up to two blocks of the last group overhang the column, and are wasted.
    constexpr int group = 3;
    simt::static_for<ceil_div(N - 1, group)>([&](auto index) {
      constexpr int first = 1 + group * decltype(index)::value;
      constexpr int size = lesser(group, N - first);
      if (first < height_) {
        Fragment sums[size];
        TEPHRA_UNROLL
        for (int n = 0; n < size; ++n) {
          sums[n] = rest[first + n];
        }
        simt::mma(sums, x, [&](int n, int k, int j) {
          const Pair pair = column_[first + n].pair(j, k >> 1);
          return (k & 1) == 0 ? pair.at[0] : pair.at[1];
        });
        TEPHRA_UNROLL
        for (int n = 0; n < size; ++n) {
          rest[first + n - 1] = sums[n];
        }
      }
    });
    column_ += height_--;
    diagonal_ += 8;
  }

 private:
  /// Lane `source` of each quad gives its elements of x to the rows below them in the block.
  template <bool Subtract>
  TEPHRA_DEVICE void pass_down(Fragment& sum, const Fragment& x, int source) const {
    const int i = Fragment::col();
    const int lane = (simt::lane_index() & ~3) + source;
    const Pair rows[2] = {column_->pair(i, source), column_->pair(i + 1, source)};
    Fragment known;
    TEPHRA_UNROLL
    for (int n = 0; n < 4; ++n) {
      known.at[n / 2][n % 2] = simt::shuffle(x.at[n / 2][n % 2], lane);
    }
    if (i <= 2 * source) {
      return;
    }
    TEPHRA_UNROLL
    for (int n = 0; n < 4; ++n) {
      const Wide factor = simt::convert<Wide>(rows[n % 2].at[n / 2]);
      TEPHRA_UNROLL
      for (int h = 0; h < 2; ++h) {
        sum.at[h][n % 2] =
            mul_add(Subtract ? -factor : factor, known.at[h][n / 2], sum.at[h][n % 2]);
      }
    }
  }

  int height_;  ///< The blocks in the current column, the first of which is on the diagonal.
  Divisor<Wide>* diagonal_;
  Block* column_;
};

}  // namespace tephra::blas
