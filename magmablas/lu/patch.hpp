// Thirty-two rows of a matrix, which a warp moves between global memory and its fragments.
#pragma once

#include "magmablas/simt/mma.hpp"

namespace tephra::lu {

inline constexpr int patch_height = 32;

/// A `Whole` patch needs no look at the edges of the matrix.
template <Scalar T, bool Whole>
class Patch {
 public:
  using Fragment = simt::Fragment<T>;

  /// From element (i, j) on.
  TEPHRA_DEVICE Patch(const Matrix<T>& A, int i, int j)
      : data_(&A(i + Fragment::row(), j + Fragment::col())),
        ld_(A.ld),
        rows_(static_cast<int>(A.rows) - i - Fragment::row()),
        cols_(static_cast<int>(A.cols) - j - Fragment::col()) {}

  /// Reads the next eight columns. What lies outside the matrix is zero.
  TEPHRA_DEVICE void load(Fragment (&halves)[2]) {
    advance([&](int half, int h, int e, bool inside, const T& home) {
      halves[half].at[h][e] = inside ? home : T(0);
    });
  }

  /// The same, with this lane's row 8 i taken from `lift[i]` rows further up.
  TEPHRA_DEVICE void load(Fragment (&halves)[2], const int (&lift)[4]) {
    advance([&](int half, int h, int e, bool inside, const T& home) {
      halves[half].at[h][e] = inside ? (&home)[-lift[2 * half + h]] : T(0);
    });
  }

  TEPHRA_DEVICE void store(const Fragment (&halves)[2]) {
    advance([&](int half, int h, int e, bool inside, T& home) {
      if (inside) {
        home = halves[half].at[h][e];
      }
    });
  }

 private:
  template <class Move>
  TEPHRA_DEVICE void advance(Move move) {
    const Index ld = simt::afresh(ld_);
    TEPHRA_UNROLL
    for (int e = 0; e < 2; ++e) {
      T* const column = simt::in_global_memory(data_ + e * ld);
      const int rows = e < cols_ ? rows_ : 0;
      TEPHRA_UNROLL
      for (int i = 0; i < 4; ++i) {
        move(i / 2, i % 2, e, Whole || 8 * i < rows, column[8 * i]);
      }
    }
    data_ += 8 * ld;
    cols_ -= 8;
  }

  T* data_;  ///< This lane's first element, from which the sizes count too.
  Index ld_;
  int rows_;
  int cols_;
};

}  // namespace tephra::lu
