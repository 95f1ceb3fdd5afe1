// How far a QR factorization in LAPACK's format is from exact.
#pragma once

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"

namespace tephra::testing {

/// Errors in the Frobenius norm, divided by neither size nor epsilon. Q has min(rows, cols)
/// columns.
struct QrErrors {
  double residual;       ///< |A - Q R| / |A|. For a zero A: 0 if R is zero, else infinite.
  double orthogonality;  ///< |I - Q^H Q|.
};

/// Measures, in double precision and at any scale of A, what geqrf left in `factors` and `tau`.
/// Q comes from LAPACK's own orgqr or ungqr. A NaN or an infinity in any argument makes both errors
/// NaN, so test for `error <= bound`. An empty matrix has no error.
template <Scalar T>
QrErrors qr_errors(HostMatrix<const T> A, HostMatrix<const T> factors, const T* tau);

/// The largest errors that pass, for a machine epsilon of `epsilon`. With g = 1 + log2 max(m, n),
/// they are tol epsilon g and tol epsilon g sqrt(min(m, n)). At tol = 30, LAPACK passes on every
/// recipe, and a result as coarse as TF32 fails at every size.
QrErrors qr_bounds(Index m, Index n, double epsilon, double tol);

}  // namespace tephra::testing
