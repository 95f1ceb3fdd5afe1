// The one triangle that the Cholesky kernels know.
//
// If A = U^H U, then A^T = L L^H with L = U^T. So the upper factorization is the lower one of the
// transposed view, with no conjugation.
#pragma once

#include "control/core/options.hpp"
#include "magmablas/simt/simt.hpp"

namespace tephra::cholesky {

/// The lower trapezoid of a matrix, or of its transpose.
template <Scalar T>
struct Lower {
  T* data;
  int rows;
  int cols;
  Index ld;
  bool transposed;

  TEPHRA_DEVICE Lower(const Matrix<T>& A, Uplo uplo)
      : data(A.data),
        rows(static_cast<int>(uplo == Uplo::upper ? A.cols : A.rows)),
        cols(static_cast<int>(uplo == Uplo::upper ? A.rows : A.cols)),
        ld(A.ld),
        transposed(uplo == Uplo::upper) {}

  /// The distance from an element to the one below it, and to the one on its right.
  [[nodiscard]] TEPHRA_DEVICE Index down() const { return transposed ? ld : 1; }
  [[nodiscard]] TEPHRA_DEVICE Index across() const { return transposed ? 1 : ld; }

  /// The number of elements that row i has.
  [[nodiscard]] TEPHRA_DEVICE int length(int i) const { return i < rows ? lesser(i + 1, cols) : 0; }

  /// A warp calls `visit(r, c, element)` for what the trapezoid has of the 32 by `Cols` block at
  /// (i, j), its lanes along whichever direction is contiguous. If `Inner`, the block lies left of
  /// the diagonal.
  template <int Cols, bool Inner = false, class Visit>
  TEPHRA_DEVICE void for_strip(int i, int j, Visit visit) const {
    const int lane = simt::lane_index();
    const Index apart = simt::afresh(ld);
    if (transposed) {
      constexpr int step = simt::warp_size / Cols;
      const int c = lane % Cols;
      const int top = i + lane / Cols;
      const int first = Inner ? 0 : j + c - top;
      const int end = Inner || j + c < cols ? rows - top : 0;
      T* element = data + top * apart + j + c;
      TEPHRA_UNROLL
      for (int r = 0; r < simt::warp_size; r += step, element += step * apart) {
        if (r >= first && r < end) {
          visit(lane / Cols + r, c, *element);
        }
      }
    } else if (i + lane < rows) {
      const int end = Inner ? Cols : length(i + lane) - j;
      T* element = data + j * apart + i + lane;
      TEPHRA_UNROLL
      for (int c = 0; c < Cols; ++c, element += apart) {
        if (c < end) {
          visit(lane, c, *element);
        }
      }
    }
  }
};

}  // namespace tephra::cholesky
