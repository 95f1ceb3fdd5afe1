// How far eigenvalues, singular values and their vectors are from exact. Errors are in the
// Frobenius norm unless it says otherwise, computed in double precision, and NaN if a result is.
#pragma once

#include "testing/frame/products.hpp"

namespace tephra::testing::spectra {

/// By LAPACK's QR iterations in double precision, as columns. A is Hermitian for the first.
OwnedMatrix eigenvalues_of(AnyMatrix A);
OwnedMatrix singular_values_of(AnyMatrix A);

/// |A X - Y diag(w)| / |A|, for a column w.
double residual(AnyMatrix A, AnyMatrix X, AnyMatrix Y, AnyMatrix w);

/// The standard problem that LAPACK makes of a generalized one, in double precision.
class Reduction {
 public:
  /// A and B are Hermitian. Throws std::invalid_argument unless B is positive definite.
  Reduction(int itype, AnyMatrix A, AnyMatrix B);

  /// The vectors of `matrix` that those of the generalized problem stand for.
  [[nodiscard]] OwnedMatrix vectors(AnyMatrix X) const;

  const OwnedMatrix matrix;
  const OwnedMatrix factor;  ///< B's, lower.

 private:
  int itype_;
};

/// geev's eigenvalues as one complex column. Real ones come as two columns, of the parts.
OwnedMatrix complex_values(AnyMatrix w);

struct VectorErrors {
  double residual;  ///< The longest op(A) v - op(w) v, over |A|.
  double form;      ///< The most that a length is off 1, or the largest element off the real axis.
};

/// Of geev's right vectors, or its left ones if `op` is the adjoint. `w` is a complex column.
VectorErrors vector_errors(Op op, AnyMatrix A, AnyMatrix w, AnyMatrix packed);

/// How far the sums of the eigenvalues and of their squares are from the traces of A and A^2, in
/// units of |A| and |A|^2. Unlike the eigenvalues themselves, these are well conditioned.
double moment_error(AnyMatrix A, AnyMatrix w);

}  // namespace tephra::testing::spectra
