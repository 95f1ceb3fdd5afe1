/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_ZBATCHED_H
#define MAGMA_ZBATCHED_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * Pointer arrays.
 * ---------------------------------------------------------------------------------------------- */

/** Sets output_array[i] to input + i * batch_offset + row + column * lda, for i under batchCount,
 * in the order of the queue. Waits only if output_array is in host memory. */
void magma_zset_pointer(
    magmaDoubleComplex** output_array, magmaDoubleComplex* input, magma_int_t lda, magma_int_t row,
    magma_int_t column, magma_int_t batch_offset, magma_int_t batchCount, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Batched QR.
 * ---------------------------------------------------------------------------------------------- */

/** Factors each of `batchCount` m by n matrices as A = Q R, as LAPACK's geqrf does.
 *
 * dA_array    Pointers to the matrices, in device memory. Each is left with R on and above its
 *             diagonal, and below it the vectors of the reflectors whose product is Q.
 * lda         Their leading dimension, at least max(1, m).
 * dtau_array  Pointers to device vectors, which get the min(m, n) scalars of the reflectors.
 * info_array  Gets a zero for each matrix: QR cannot fail.
 *
 * The work runs in the order of the queue, and can be captured in a graph. The three arrays may
 * be in device or pinned memory. If any is pinned, the call waits for its work, except under
 * capture, where the arrays must outlive the graph.
 *
 * Returns 0, minus the position of an illegal argument, or MAGMA_ERR_DEVICE_ALLOC if there is no
 * room for workspace. Those failures leave all data as it was. */
magma_int_t magma_zgeqrf_batched(
    magma_int_t m, magma_int_t n, magmaDoubleComplex** dA_array, magma_int_t lda,
    magmaDoubleComplex** dtau_array, magma_int_t* info_array, magma_int_t batchCount,
    magma_queue_t queue);

/** magma_zgeqrf_batched in the caller's workspace: it allocates no device memory.
 *
 * device_work   Device memory of any alignment and content; null if none is needed.
 * device_lwork  Its size in bytes; too few return -8. If negative, the call is a query: it only
 *               sets the size needed, which is under 2 GiB. The arrays may then be null, and so
 *               may the queue, in which case the answer is for the current device. */
magma_int_t magma_zgeqrf_batched_work(
    magma_int_t m, magma_int_t n, magmaDoubleComplex** dA_array, magma_int_t ldda,
    magmaDoubleComplex** dtau_array, magma_int_t* info_array, void* device_work,
    magma_int_t* device_lwork, magma_int_t batchCount, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * What follows a batched QR: forming Q, applying it, and least squares. Arrays, ordering and
 * errors are as for magma_?geqrf_batched.
 * ---------------------------------------------------------------------------------------------- */

/** Overwrites each m by n matrix with the first n columns of the product of the k reflectors that
 * geqrf left in its first k columns and in tau. m >= n >= k. Each info gets a zero. MAGMA has no
 * such routine. */
magma_int_t magma_zungqr_batched(
    magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex** dA_array, magma_int_t ldda,
    magmaDoubleComplex** dtau_array, magma_int_t* info_array, magma_int_t batchCount,
    magma_queue_t queue);

/** Overwrites each m by n matrix C with op(Q) C or C op(Q), where Q is the product of the k
 * reflectors that geqrf left in A and tau. A has m rows if Q is on the left, else n, and is not
 * written. For complex types op is MagmaNoTrans or MagmaConjTrans. Each info gets a zero.
 *
 * lwork_device is the size of device_work in bytes, with the protocol of
 * magma_zgeqrf_batched_work: if negative, the call only sets it, and too few return -12. */
magma_int_t magma_zunmqr_batched(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex** dA_array, magma_int_t ldda, magmaDoubleComplex** dtau_array,
    magmaDoubleComplex** dC_array, magma_int_t lddc, void* device_work, int64_t* lwork_device,
    magma_int_t* dinfo_array, magma_int_t batchCount, magma_queue_t queue);

/** Solves op(A) X = B for each m by n matrix A of full rank, as LAPACK's gels does: with the least
 * residual if op(A) is tall, and with the least norm if it is wide. For complex types op is
 * MagmaNoTrans or MagmaConjTrans. MAGMA has no such routine.
 *
 * dA_array    Each is left with its QR factors if m >= n, else with its LQ factors.
 * dB_array    Matrices of max(m, n) rows. The right-hand sides are in their first rows, and so
 *             are the solutions afterwards. Below a least-squares solution lies a vector whose
 *             norm is the residual's.
 * info_array  Gets 0, or i if diagonal element i of the triangular factor is exactly zero. That B
 *             is then left as it was. An A that is all zero has the solution zero, and info 0. */
magma_int_t magma_zgels_batched(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
    magmaDoubleComplex** dA_array, magma_int_t ldda, magmaDoubleComplex** dB_array,
    magma_int_t lddb, magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

#ifdef __cplusplus
}
#endif

#endif
