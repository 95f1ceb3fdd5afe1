// Batched LU: factorizations, solves and inverses. All work runs in the order of the queue, and can
// be captured in a graph. Arrays of pointers and of statuses may be in device or pinned memory. If
// any is pinned, the call waits for its work, except under capture, where the arrays must outlive
// the graph. Each routine returns 0, or minus the position of an illegal argument, in which case it
// touches no data.
// @header magma_?batched.h
#include "magmablas/auxiliary/pointers.hpp"
#include "src/api/batched_call.hpp"
#include "src/lu/solve.hpp"

namespace tephra::api {
namespace {

/// Factors each of `batchCount` m by n matrices as A = P L U, with LAPACK's choice of pivots.
///
/// dA_array    Pointers to the matrices, in device memory. Each is left with U on and above its
///             diagonal and L below it; the unit diagonal of L is not stored.
/// lda         Their leading dimension, at least max(1, m).
/// ipiv_array  Pointers to device vectors, which get min(m, n) row numbers from 1: step i
///             interchanged rows i and ipiv(i).
/// info_array  Gets, for each matrix, 0 or the first i for which U(i, i) is exactly zero. Such a
///             factorization is complete, but cannot be used to solve.
/// @api magma_?getrf_batched
template <Scalar T>
Status getrf_batched(magma_int_t m, magma_int_t n, T** dA_array, magma_int_t lda,
                     magma_int_t** ipiv_array, magma_int_t* info_array, magma_int_t batchCount,
                     magma_queue_t queue) {
  require(m >= 0, "m");
  require(n >= 0, "n");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(m, n, dA_array, "dA_array", lda, "lda");
  const lu::Pivoting<T> pivoting{{call.array(ipiv_array, "ipiv_array", m > 0 && n > 0)},
                                 call.array(info_array, "info_array")};
  return call.run(queue, [&](Queue& on) { lu::getrf(on, A, pivoting); });
}

/// magma_?getrf_batched without interchanges: A = L U. The column under a zero pivot is left
/// undivided, and what follows it is not a factorization of A.
/// @api magma_?getrf_nopiv_batched
template <Scalar T>
Status getrf_nopiv_batched(magma_int_t m, magma_int_t n, T** dA_array, magma_int_t lda,
                           magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue) {
  require(m >= 0, "m");
  require(n >= 0, "n");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(m, n, dA_array, "dA_array", lda, "lda");
  const lu::Pivoting<T> pivoting{{}, call.array(info_array, "info_array")};
  return call.run(queue, [&](Queue& on) { lu::getrf(on, A, pivoting); });
}

/// Solves A X = B, A^T X = B or A^H X = B, as `trans` says, for each n by n matrix A.
///
/// dA_array, dipiv_array  The factors and pivots from magma_?getrf_batched.
/// dB_array               Pointers to the n by nrhs right-hand sides, which become the solutions.
/// ldda, lddb             Leading dimensions, at least max(1, n).
/// @api magma_?getrs_batched
template <Scalar T>
Status getrs_batched(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, T** dA_array,
                     magma_int_t ldda, magma_int_t** dipiv_array, T** dB_array, magma_int_t lddb,
                     magma_int_t batchCount, magma_queue_t queue) {
  const Op op = to_op(trans, "trans");
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(n, n, dA_array, "dA_array", ldda, "ldda");
  const lu::Pivots pivots{call.array(dipiv_array, "dipiv_array", n > 0)};
  const Batch<T> B = call.matrices(n, nrhs, dB_array, "dB_array", lddb, "lddb");
  return call.run(queue, [&](Queue& on) { lu::getrs(on, op, A, pivots, B); });
}

/// magma_?getrs_batched for factors from magma_?getrf_nopiv_batched. `info_array` gets zeros.
/// @api magma_?getrs_nopiv_batched
template <Scalar T>
Status getrs_nopiv_batched(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, T** dA_array,
                           magma_int_t ldda, T** dB_array, magma_int_t lddb,
                           magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue) {
  const Op op = to_op(trans, "trans");
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(n, n, dA_array, "dA_array", ldda, "ldda");
  const Batch<T> B = call.matrices(n, nrhs, dB_array, "dB_array", lddb, "lddb");
  Info* const info = call.array(info_array, "info_array");
  return call.run(queue, [&](Queue& on) {
    lu::getrs(on, op, A, {}, B);
    clear_info(on, info, batchCount);
  });
}

/// Solves A X = B for each n by n matrix A: magma_?getrf_batched and then magma_?getrs_batched.
/// Where `dinfo_array` reports a zero pivot, B is left as it was. If there is no room for 4 bytes
/// of workspace a matrix, it returns MAGMA_ERR_DEVICE_ALLOC and touches no data.
/// @api magma_?gesv_batched
template <Scalar T>
Status gesv_batched(magma_int_t n, magma_int_t nrhs, T** dA_array, magma_int_t ldda,
                    magma_int_t** dipiv_array, T** dB_array, magma_int_t lddb,
                    magma_int_t* dinfo_array, magma_int_t batchCount, magma_queue_t queue) {
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(n, n, dA_array, "dA_array", ldda, "ldda");
  const lu::Pivots pivots{call.array(dipiv_array, "dipiv_array", n > 0)};
  const Batch<T> B = call.matrices(n, nrhs, dB_array, "dB_array", lddb, "lddb");
  const lu::Pivoting<T> pivoting{pivots, call.array(dinfo_array, "dinfo_array")};
  return call.run(queue, [&](Queue& on) { lu::gesv(on, A, pivoting, B); });
}

/// magma_?gesv_batched without interchanges.
/// @api magma_?gesv_nopiv_batched
template <Scalar T>
Status gesv_nopiv_batched(magma_int_t n, magma_int_t nrhs, T** dA_array, magma_int_t ldda,
                          T** dB_array, magma_int_t lddb, magma_int_t* info_array,
                          magma_int_t batchCount, magma_queue_t queue) {
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(n, n, dA_array, "dA_array", ldda, "ldda");
  const Batch<T> B = call.matrices(n, nrhs, dB_array, "dB_array", lddb, "lddb");
  const lu::Pivoting<T> pivoting{{}, call.array(info_array, "info_array")};
  return call.run(queue, [&](Queue& on) { lu::gesv(on, A, pivoting, B); });
}

/// Inverts each n by n matrix A, given its factors.
///
/// dA_array, dipiv_array  The factors and pivots from magma_?getrf_batched. They are only read.
/// dinvA_array            Pointers to the inverses, which must not overlap the factors.
/// ldda, lddia            Leading dimensions, at least max(1, n).
/// info_array             Gets, for each matrix, 0 or the first i for which U(i, i) is exactly
///                        zero. That inverse is then undefined.
/// @api magma_?getri_outofplace_batched
template <Scalar T>
Status getri_outofplace_batched(magma_int_t n, T** dA_array, magma_int_t ldda,
                                magma_int_t** dipiv_array, T** dinvA_array, magma_int_t lddia,
                                magma_int_t* info_array, magma_int_t batchCount,
                                magma_queue_t queue) {
  require(n >= 0, "n");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(n, n, dA_array, "dA_array", ldda, "ldda");
  const lu::Pivots pivots{call.array(dipiv_array, "dipiv_array", n > 0)};
  const Batch<T> X = call.matrices(n, n, dinvA_array, "dinvA_array", lddia, "lddia");
  Info* const info = call.array(info_array, "info_array");
  return call.run(queue, [&](Queue& on) { lu::getri(on, A, pivots, X, info); });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/getrf_batched.inc"
