// How far an LU factorization in LAPACK's format, or a solution, is from exact. Errors are in the
// Frobenius norm, measured in double precision at any scale. A NaN or an infinity in any argument
// makes them NaN, so test for `error <= bound`. An empty matrix has no error.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"

namespace tephra::testing {

/// |P A - L U| / | |L| |U| |, which does not depend on the growth of the elements. `pivots` is null
/// if there were no interchanges. A pivot out of range gives NaN.
template <Scalar T>
double lu_residual(HostMatrix<const T> A, HostMatrix<const T> factors, const Info* pivots);

/// The largest |re| + |im| in L. Partial pivoting keeps it to 1, or 2 in complex arithmetic.
template <Scalar T>
double largest_multiplier(HostMatrix<const T> factors);

/// |op(A) X - B| / (|A| |X|).
template <Scalar T>
double solve_residual(Op op, HostMatrix<const T> A, HostMatrix<const T> X, HostMatrix<const T> B);

/// |A X - I| / (|A| |X|).
template <Scalar T>
double inverse_residual(HostMatrix<const T> A, HostMatrix<const T> X);

/// Operations on one matrix, as LAPACK Working Note 41 counts them.
template <Scalar T>
double getrf_flops(Index rows, Index cols);

namespace lapack {

/// The oracle. Returns its info.
template <Scalar T>
Info getrf(HostMatrix<T> A, Info* pivots);

}  // namespace lapack
}  // namespace tephra::testing
