// Queues on CUDA's streams. A HIP build has those of magma_hip.h in their place. On the host back
// end, a queue's own stream and handles are null.
// @header magma_cuda_queue.h
#include "src/api/boundary.hpp"
#include "src/api/on_queue.hpp"
#include "src/api/queue_creation.hpp"

namespace tephra::api {
namespace {

/// magma_queue_create_from_cuda: makes `device` current, and a queue there that borrows a stream
/// and handles. A null stream is the default stream. A handle on another stream is moved to this
/// one, and a null one is supplied when it is first asked for. Cheap enough to do for every call.
/// @api magma_queue_create_from_cuda_internal
void queue_create_from_cuda(magma_device_t device, cudaStream_t stream, cublasHandle_t cublas,
                            cusparseHandle_t cusparse, magma_queue_t* queue_ptr,
                            CallSite /*caller*/) {
  begin_creation(device, queue_ptr);
  *queue_ptr = new magma_queue(device, {.stream = stream, .blas = cublas, .sparse = cusparse});
}

/// The queue's stream.
/// @api magma_queue_get_cuda_stream
cudaStream_t queue_get_cuda_stream(magma_queue_t queue) {
  require(queue != nullptr, "queue");
  return static_cast<cudaStream_t>(queue->stream());
}

/// A cuBLAS handle on the queue's stream: the borrowed one, or one that lasts as long as the queue.
/// @api magma_queue_get_cublas_handle
cublasHandle_t queue_get_cublas_handle(magma_queue_t queue) {
  require(queue != nullptr, "queue");
  return static_cast<cublasHandle_t>(queue->handle(Library::blas));
}

/// A cuSPARSE handle on the queue's stream, on the same terms.
/// @api magma_queue_get_cusparse_handle
cusparseHandle_t queue_get_cusparse_handle(magma_queue_t queue) {
  require(queue != nullptr, "queue");
  return static_cast<cusparseHandle_t>(queue->handle(Library::sparse));
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/cuda_queue.inc"
