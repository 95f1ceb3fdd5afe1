// Cholesky factorization and solves of one matrix, of which only the triangle `uplo` matters or
// changes. Each routine takes its memory before it changes any data. One that returns LAPACK's info
// has waited for the queue.
#pragma once

#include "control/vendor/device_blas.hpp"
#include "src/hybrid/plan.hpp"

namespace tephra::dense {

/// A = L L^H or U^H U. `accuracy` is that of the updates on the device.
template <Scalar T>
Info potrf(Queue& queue, hybrid::Plan plan, Uplo uplo, Matrix<T> A,
           vendor::Accuracy accuracy = vendor::Accuracy::full);

/// The same for a host matrix, out of core if it has to be.
template <Scalar T>
Info potrf(Queue& queue, hybrid::Plan plan, Uplo uplo, HostMatrix<T> A);

/// Overwrites B with the solution. It needs no memory but vendor::prepare_blas, and does not wait.
template <Scalar T>
void potrs(Queue& queue, Uplo uplo, Matrix<T> factor, Matrix<T> B);

/// Factors A and, if it is positive definite, overwrites B with the solution.
template <Scalar T>
Info posv(Queue& queue, hybrid::Plan plan, Uplo uplo, Matrix<T> A, Matrix<T> B);
template <Scalar T>
Info posv(Queue& queue, hybrid::Plan plan, Uplo uplo, HostMatrix<T> A, HostMatrix<T> B);

}  // namespace tephra::dense
