// Events. An event marks a point in a queue's work. On the CUDA back end it is a cudaEvent_t.
// @header magma_runtime.h
#include "control/runtime/backend.hpp"
#include "src/api/boundary.hpp"
#include "src/api/on_queue.hpp"

namespace tephra::api {
namespace {

void create(magma_event_t* event_ptr, bool timed) {
  require(event_ptr != nullptr, "event_ptr");
  *event_ptr = nullptr;
  *event_ptr = static_cast<magma_event_t>(backend().create_event(timed));
}

/// Makes an event on the current device that also records the time. After a failure it is null.
/// @api magma_event_create
void event_create(magma_event_t* event_ptr) {
  create(event_ptr, true);
}

/// Makes an event that does not record the time, and is cheaper to use.
/// @api magma_event_create_untimed
void event_create_untimed(magma_event_t* event_ptr) {
  create(event_ptr, false);
}

/// Ends an event without waiting. Destroying null does nothing.
/// @api magma_event_destroy
void event_destroy(magma_event_t event) {
  if (event != nullptr) {
    backend().destroy_event(event);
  }
}

/// Moves the event to the end of the work that the queue has so far.
/// @api magma_event_record
void event_record(magma_event_t event, magma_queue_t queue) {
  require(event != nullptr, "event");
  OnQueue on(queue);
  backend().record_event(event, on->stream());
}

/// Polls the event without waiting, and reports a failure of the work before it. Whether it has
/// been reached, this signature cannot say: cudaEventQuery does.
/// @api magma_event_query
void event_query(magma_event_t event) {
  require(event != nullptr, "event");
  backend().event_reached(event);
}

/// Waits for the work before the event.
/// @api magma_event_sync
void event_sync(magma_event_t event) {
  require(event != nullptr, "event");
  backend().sync_event(event);
}

/// Makes the queue's later work wait for the work before the event. The host does not wait.
/// @api magma_queue_wait_event
void queue_wait_event(magma_queue_t queue, magma_event_t event) {
  require(event != nullptr, "event");
  OnQueue on(queue);
  backend().wait_event(on->stream(), event);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/event.inc"
