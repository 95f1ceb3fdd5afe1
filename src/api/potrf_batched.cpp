// Batched Cholesky factorization and solves.
// @header magma_?batched.h
#include "src/api/batched_call.hpp"
#include "src/cholesky/cholesky.hpp"

namespace tephra::api {
namespace {

/// Factors each of `batchCount` Hermitian positive definite matrices of order n as A = L L^H
/// (MagmaLower) or A = U^H U (MagmaUpper), as LAPACK's potrf does.
///
/// dA_array    Pointers to the matrices, in device memory. The factor replaces the triangle that
///             `uplo` names. The other triangle is neither read nor written.
/// lda         Their leading dimension, at least max(1, n).
/// info_array  Gets 0 for each matrix, or the first i whose pivot is negative, zero or NaN. The
///             leading i - 1 rows and columns are then factored, and the rest of that triangle is
///             unspecified. The other matrices are not affected.
///
/// The work runs in the order of the queue, needs no workspace, and can be captured in a graph.
/// The arrays may be in device or pinned memory. If any is pinned, the call waits for its work,
/// except under capture, where the arrays must outlive the graph.
///
/// Returns 0, or minus the position of an illegal argument, which leaves all data as it was.
/// @api magma_?potrf_batched
template <Scalar T>
Status potrf_batched(magma_uplo_t uplo, magma_int_t n, T** dA_array, magma_int_t lda,
                     magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  require(n >= 0, "n");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(n, n, dA_array, "dA_array", lda, "lda");
  Info* const info = call.array(info_array, "info_array");
  return call.run(queue, [&](Queue& on) { cholesky::potrf(on, triangle, A, info); });
}

/// Solves A X = B for each matrix, with the factors that magma_?potrf_batched left, under the same
/// rules for the queue and the arrays.
///
/// dB_array  Pointers to the n by nrhs right-hand sides, which the solutions replace.
/// lddb      Their leading dimension, at least max(1, n).
/// @api magma_?potrs_batched
template <Scalar T>
Status potrs_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T** dA_array,
                     magma_int_t ldda, T** dB_array, magma_int_t lddb, magma_int_t batchCount,
                     magma_queue_t queue) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(n, n, dA_array, "dA_array", ldda, "ldda", nrhs > 0);
  const Batch<T> B = call.matrices(n, nrhs, dB_array, "dB_array", lddb, "lddb");
  return call.run(queue, [&](Queue& on) { cholesky::potrs(on, triangle, A, B); });
}

/// magma_?potrf_batched, then magma_?potrs_batched. A matrix whose info is not 0 leaves its
/// right-hand sides as they were.
///
/// Returns MAGMA_ERR_DEVICE_ALLOC, with all data as it was, if there is no room for four bytes of
/// workspace a matrix.
/// @api magma_?posv_batched
template <Scalar T>
Status posv_batched(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T** dA_array,
                    magma_int_t ldda, T** dB_array, magma_int_t lddb, magma_int_t* dinfo_array,
                    magma_int_t batchCount, magma_queue_t queue) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(n, n, dA_array, "dA_array", ldda, "ldda");
  const Batch<T> B = call.matrices(n, nrhs, dB_array, "dB_array", lddb, "lddb");
  Info* const info = call.array(dinfo_array, "dinfo_array");
  return call.run(queue, [&](Queue& on) { cholesky::posv(on, triangle, A, B, info); });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/potrf_batched.inc"
