// Queues. A queue is a stream on a device. The routines of this header take a null queue for the
// default stream of the current device, except for magma_queue_get_device. The host back end has
// finished its work by the time a call returns.
// @header magma_runtime.h
#include "control/runtime/backend.hpp"
#include "src/api/boundary.hpp"
#include "src/api/on_queue.hpp"
#include "src/api/queue_creation.hpp"

namespace tephra::api {
namespace {

/// magma_queue_create: makes `device` current, and a queue there with a new stream, which is
/// ordered against the default stream. After a failure the queue is null.
/// @api magma_queue_create_internal
void queue_create(magma_device_t device, magma_queue_t* queue_ptr, CallSite /*caller*/) {
  begin_creation(device, queue_ptr);
  *queue_ptr = new magma_queue(device);
}

/// magma_queue_destroy: ends a queue without waiting. Its work still runs, and what it borrowed
/// stays valid. Destroying null does nothing.
/// @api magma_queue_destroy_internal
void queue_destroy(magma_queue_t queue, CallSite /*caller*/) {
  delete queue;
}

/// magma_queue_sync: waits for all of the queue's work.
/// @api magma_queue_sync_internal
void queue_sync(magma_queue_t queue, CallSite /*caller*/) {
  OnQueue(queue)->sync();
}

/// The queue's device.
/// @api magma_queue_get_device
magma_int_t queue_get_device(magma_queue_t queue) {
  require(queue != nullptr, "queue");
  return queue->device();
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/queue.inc"
