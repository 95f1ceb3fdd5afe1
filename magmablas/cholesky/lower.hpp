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
};

}  // namespace tephra::cholesky
