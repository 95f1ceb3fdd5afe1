// Batched Cholesky factorization and solves.
// @header magma_?batched.h
#include <string_view>

#include "control/core/view.hpp"
#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"
#include "src/cholesky/cholesky.hpp"

namespace tephra::api {
namespace {

/// A matrix argument, checked in the order of its parameters. Its pointers are null if it is empty.
template <Scalar T>
Batch<T> matrices(Index rows, Index cols, T** array, std::string_view array_name, Index ld,
                  std::string_view ld_name, Index count) {
  const bool empty = rows == 0 || cols == 0 || count <= 0;
  require(array != nullptr || empty, array_name);
  require(ld >= greater<Index>(1, rows), ld_name);
  return Batch<T>::from_pointers(empty ? nullptr : array, rows, cols, ld, count);
}

/// Checks the last two parameters, and calls `work(queue)` unless the batch is empty.
template <class Work>
Status enqueue(Index count, magma_queue_t queue, std::initializer_list<CallerArray> arrays,
               Work work) {
  require(count >= 0, "batchCount");
  if (count > 0) {
    require(queue != nullptr, "queue");
    OnQueue on(queue);
    const bool wait = must_wait_for(*on, arrays);
    work(*on);
    if (wait) {
      on->sync();
    }
  }
  return MAGMA_SUCCESS;
}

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
  const Batch<T> A = matrices(n, n, dA_array, "dA_array", lda, "lda", batchCount);
  require(info_array != nullptr || batchCount <= 0, "info_array");
  return enqueue(batchCount, queue, {{A.pointers, "dA_array"}, {info_array, "info_array"}},
                 [&](Queue& on) { cholesky::potrf(on, triangle, A, info_array); });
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
  const Batch<T> A = matrices(n, nrhs == 0 ? 0 : n, dA_array, "dA_array", ldda, "ldda", batchCount);
  const Batch<T> B = matrices(n, nrhs, dB_array, "dB_array", lddb, "lddb", batchCount);
  return enqueue(batchCount, queue, {{A.pointers, "dA_array"}, {B.pointers, "dB_array"}},
                 [&](Queue& on) { cholesky::potrs(on, triangle, A, B); });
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
  const Batch<T> A = matrices(n, n, dA_array, "dA_array", ldda, "ldda", batchCount);
  const Batch<T> B = matrices(n, nrhs, dB_array, "dB_array", lddb, "lddb", batchCount);
  require(dinfo_array != nullptr || batchCount <= 0, "dinfo_array");
  return enqueue(batchCount, queue,
                 {{A.pointers, "dA_array"}, {B.pointers, "dB_array"}, {dinfo_array, "dinfo_array"}},
                 [&](Queue& on) { cholesky::posv(on, triangle, A, B, dinfo_array); });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/potrf_batched.inc"
