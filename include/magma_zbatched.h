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

#ifdef __cplusplus
}
#endif

#endif
