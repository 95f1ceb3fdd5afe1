// LDL factorizations of one Hermitian matrix, of which only the triangle `uplo` matters or changes.
// Each routine takes its memory before it changes any data. One that returns LAPACK's info has
// waited for the queue, and the others do not wait. `ipiv` may be in any kind of memory, unless it
// is a result: then it is on the host.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/runtime/queue.hpp"
#include "src/hybrid/plan.hpp"

namespace tephra::dense {

/// Bunch and Kaufman's, with LAPACK's pivots and layout.
template <Scalar T>
Info hetrf(Queue& queue, hybrid::Plan plan, Uplo uplo, Matrix<T> A, Info* ipiv);

/// Overwrites B with the solution.
template <Scalar T>
void hetrs(Queue& queue, Uplo uplo, Matrix<T> factors, const Info* ipiv, Matrix<T> B);

/// Both, unless A is singular. B may have no columns. What the device has no room for stays on the
/// CPU.
template <Scalar T>
Info hesv(Queue& queue, hybrid::Plan plan, Uplo uplo, HostMatrix<T> A, Info* ipiv, HostMatrix<T> B);

/// A = L D L^H or U^H D U with a diagonal D, in panels of `nb`.
template <Scalar T>
Info hetrf_nopiv(Queue& queue, Index nb, Uplo uplo, Matrix<T> A);

template <Scalar T>
void hetrs_nopiv(Queue& queue, Uplo uplo, Matrix<T> factors, Matrix<T> B);

/// Sets three counts on the device: of D's eigenvalues that are positive, negative, and neither. D
/// is diagonal if `ipiv` is null.
template <Scalar T>
void inertia(Queue& queue, Uplo uplo, Matrix<T> factors, const Info* ipiv, int* counts);

}  // namespace tephra::dense
