// How far a Cholesky factor, or a solution found with one, is from exact. A is Hermitian and given
// by its triangle `uplo`. Errors are in the Frobenius norm, measured in double precision and at any
// scale of A. A NaN or an infinity makes them NaN, so test for `error <= bound`.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"

namespace tephra::testing {

/// |A - L L^H| / |A|, or the same with U^H U.
template <Scalar T>
double cholesky_residual(Uplo uplo, HostMatrix<const T> A, HostMatrix<const T> factor);

/// |B - A X| / (|A| |X|).
template <Scalar T>
double hermitian_solve_residual(Uplo uplo, HostMatrix<const T> A, HostMatrix<const T> B,
                                HostMatrix<const T> X);

/// The largest of either that passes: tol epsilon (1 + log2 n).
double cholesky_bound(Index n, double epsilon, double tol);

/// Real operations, as LAPACK Working Note 41 counts them.
template <Scalar T>
double potrf_flops(Index n);
template <Scalar T>
double potrs_flops(Index n, Index nrhs);

}  // namespace tephra::testing
