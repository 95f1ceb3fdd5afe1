/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_CUDA_QUEUE_H
#define MAGMA_CUDA_QUEUE_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * Queues on CUDA's streams. A HIP build has those of magma_hip.h in their place. On the host back
 * end, a queue's own stream and handles are null.
 * ---------------------------------------------------------------------------------------------- */

/** magma_queue_create_from_cuda: makes `device` current, and a queue there that borrows a stream
 * and handles. A null stream is the default stream. A handle on another stream is moved to this
 * one, and a null one is supplied when it is first asked for. Cheap enough to do for every call. */
void magma_queue_create_from_cuda_internal(
    magma_device_t device, cudaStream_t stream, cublasHandle_t cublas, cusparseHandle_t cusparse,
    magma_queue_t* queue_ptr, const char* func, const char* file, int line);

/** The queue's stream. */
cudaStream_t magma_queue_get_cuda_stream(magma_queue_t queue);

/** A cuBLAS handle on the queue's stream: the borrowed one, or one that lasts as long as the queue.
 */
cublasHandle_t magma_queue_get_cublas_handle(magma_queue_t queue);

/** A cuSPARSE handle on the queue's stream, on the same terms. */
cusparseHandle_t magma_queue_get_cusparse_handle(magma_queue_t queue);

#ifdef __cplusplus
}
#endif

#endif
