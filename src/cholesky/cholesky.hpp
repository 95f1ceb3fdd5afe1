// Batched Cholesky factorization and solves, on every back end. Only the triangle `uplo` of A is
// read or written. Nothing here waits.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "control/tuning/potrf_table.hpp"

namespace tephra::cholesky {

/// A = L L^H or U^H U, for a batch of fixed or variable size, with LAPACK's info for each matrix.
/// A `forced` plan replaces the tuned one.
template <Scalar T>
void potrf(Queue& queue, Uplo uplo, Batch<T> A, Info* info,
           const tuning::PotrfPlan* forced = nullptr);

/// Overwrites B with the solution, given the factor.
template <Scalar T>
void potrs(Queue& queue, Uplo uplo, Batch<T> A, Batch<T> B);

/// Both, for a batch of fixed size. A matrix that fails leaves its B alone. If there is no room
/// for workspace, this throws before it changes anything.
template <Scalar T>
void posv(Queue& queue, Uplo uplo, Batch<T> A, Batch<T> B, Info* info);

}  // namespace tephra::cholesky
