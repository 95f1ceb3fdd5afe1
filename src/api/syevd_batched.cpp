// Batched eigenvalues and eigenvectors of Hermitian matrices.
// @header magma_?batched.h
#include "src/api/batched_call.hpp"
#include "src/eigen/syevd.hpp"

namespace tephra::api {
namespace {

/// Finds the eigenvalues, and if jobz is MagmaVec the eigenvectors, of `batchCount` Hermitian
/// matrices of order n. MAGMA has no such routine.
///
/// dA_array    Pointers to the matrices, in device memory. Only the triangle that `uplo` names is
///             read, and only the real parts of its diagonal. With MagmaVec the orthonormal
///             eigenvectors replace all of A, as its columns. With MagmaNoVec A is not written.
/// ldda        Their leading dimension, at least max(1, n).
/// dW_array    Pointers to n eigenvalues each, in ascending order.
/// info_array  Gets 0 for each matrix; 1 if it has a NaN or an infinity, which makes all its
///             results NaN; or 2 if the iteration did not converge. The others are not affected.
///
/// The work runs in the order of the queue, and can be captured in a graph. The arrays may be in
/// device or pinned memory. If any is pinned, the call waits for its work, except under capture,
/// where the arrays must outlive the graph. Workspace is at most 1 GB, or what one matrix needs.
///
/// Returns 0; minus the position of an illegal argument; or MAGMA_ERR_DEVICE_ALLOC. A failure
/// leaves all data as it was.
/// @api magma_[sd]syevd_batched magma_[cz]heevd_batched
template <Scalar T>
Status heevd_batched(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T** dA_array,
                     magma_int_t ldda, Real<T>** dW_array, magma_int_t* info_array,
                     magma_int_t batchCount, magma_queue_t queue) {
  require(jobz == MagmaVec || jobz == MagmaNoVec, "jobz");
  const Uplo triangle = to_uplo(uplo, "uplo");
  require(n >= 0, "n");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(n, n, dA_array, "dA_array", ldda, "ldda");
  const Batch<Real<T>> W = call.vectors(n, dW_array, "dW_array");
  Info* const info = call.array(info_array, "info_array");
  return call.run(
      queue, [&](Queue& on) { eigen::syevd<T>(on, {jobz == MagmaVec, triangle, A, W, info}); });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/syevd_batched.inc"
