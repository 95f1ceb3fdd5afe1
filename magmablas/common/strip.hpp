// Sixteen columns of a matrix, which a warp moves between global memory and its fragments.
//
// Fragments hold the transpose. A lane then has pairs of elements that are neighbours in memory,
// and a strip is the left operand of a product, which is the one that stays in registers.
#pragma once

#include "magmablas/simt/mma.hpp"

namespace tephra {

template <Scalar T>
class Strip {
 public:
  using Fragment = simt::Fragment<T>;
  static constexpr int width = 16;

  /// Columns from `first` on. If `unit_lower`, A reads as unit lower triangular.
  TEPHRA_DEVICE Strip(const Matrix<T>& A, Index first, bool unit_lower = false)
      : data_(&A(Fragment::col(), first + Fragment::row())),
        half_(8 * A.ld),
        rows_(static_cast<int>(A.rows)),
        cols_(static_cast<int>(lesser<Index>(A.cols - first, width))),
        diagonal_(unit_lower ? static_cast<int>(first) : -width),
        regular_(cols_ == width && simt::is_aligned_for<Pair>(A.data) &&
                 A.ld * sizeof(T) % alignof(Pair) == 0) {}

  [[nodiscard]] TEPHRA_DEVICE bool empty() const { return cols_ <= 0; }

  /// Reads 8 N rows from `top` on, an even number. What lies outside the matrix is zero.
  template <int N>
  TEPHRA_DEVICE void load(int top, Fragment (&part)[N]) const {
    if (is_plain<N>(top)) {
      for_each<N>(top, [&](int n, int h, T* pair) {
        const Pair both = *reinterpret_cast<const Pair*>(pair);
        part[n].at[h][0] = both.at[0];
        part[n].at[h][1] = both.at[1];
      });
      return;
    }
    // Nothing may depend on a loaded value, or each load would wait for the one before it.
    const int depth =
        lesser(top, diagonal_ + width) - diagonal_ + Fragment::col() - Fragment::row();
    const int end[2] = {rows_from(top, 0), rows_from(top, 1)};
    for_each<N>(top, [&](int n, int h, T* pair) {
      TEPHRA_UNROLL
      for (int e = 0; e < 2; ++e) {
        const int i = 8 * n + e;
        const bool inside = i < end[h];
        const int diagonal = 8 * h - depth;
        part[n].at[h][e] = T(inside && i == diagonal ? 1 : 0);
        if (inside & (i > diagonal)) {
          part[n].at[h][e] = pair[e];
        }
      }
    });
  }

  /// Reads row `sources[i]` as each row i, with no look at edges: the sources have to exist, if
  /// only above the matrix, and the last column stands in for those that it does not have.
  template <int N, class Row>
  TEPHRA_DEVICE void gather(int top, Fragment (&part)[N], const Row* sources) const {
    const T* columns[2];
    TEPHRA_UNROLL
    for (int h = 0; h < 2; ++h) {
      const int across = lesser(8 * h, cols_ - 1 - Fragment::row());
      columns[h] = simt::afresh(data_ + across * (half_ >> 3) - Fragment::col());
    }
    TEPHRA_UNROLL
    for (int x = 0; x < 2 * N; ++x) {
      const int i = sources[top + Fragment::col() + x / 2 * 8 + x % 2];
      part[x / 2].at[0][x % 2] = *simt::in_global_memory(columns[0] + i);
      part[x / 2].at[1][x % 2] = *simt::in_global_memory(columns[1] + i);
    }
  }

  template <int N>
  TEPHRA_DEVICE void store(int top, const Fragment (&part)[N]) const {
    if (is_plain<N>(top)) {
      for_each<N>(top, [&](int n, int h, T* pair) {
        *reinterpret_cast<Pair*>(pair) = {{part[n].at[h][0], part[n].at[h][1]}};
      });
      return;
    }
    const int end[2] = {rows_from(top, 0), rows_from(top, 1)};
    for_each<N>(top, [&](int n, int h, T* pair) {
      TEPHRA_UNROLL
      for (int e = 0; e < 2; ++e) {
        if (8 * n + e < end[h]) {
          pair[e] = part[n].at[h][e];
        }
      }
    });
  }

 private:
  using Pair = simt::Pack<T, 2>;

  /// Whether 8 N rows need no look at edges, alignment or the diagonal.
  template <int N>
  [[nodiscard]] TEPHRA_DEVICE bool is_plain(int top) const {
    return regular_ && top >= diagonal_ + width && rows_ - top >= 8 * N;
  }

  /// The rows of the matrix from this lane's first on, in its column of half h.
  [[nodiscard]] TEPHRA_DEVICE int rows_from(int top, int h) const {
    return 8 * h + Fragment::row() < cols_ ? rows_ - top - Fragment::col() : 0;
  }

  template <int N, class Visit>
  TEPHRA_DEVICE void for_each(int top, Visit visit) const {
    TEPHRA_UNROLL
    for (int h = 0; h < 2; ++h) {
      T* const column = data_ + top + h * half_;
      TEPHRA_UNROLL
      for (int n = 0; n < N; ++n) {
        visit(n, h, column + 8 * n);
      }
    }
  }

  T* data_;  ///< This lane's first element.
  Index half_;
  int rows_;
  int cols_;
  int diagonal_;  ///< The row in which the first column has its implied 1.
  bool regular_;
};

}  // namespace tephra
