#include "control/runtime/queue.hpp"

#include <mutex>

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"

namespace tephra {
namespace {

// Threads that share a queue must agree on its handles. One lock for all keeps <mutex> out of a
// header that every kernel includes.
constinit std::mutex handle_mutex;

}  // namespace

Queue::Queue(int device) : device_(device), owns_stream_(true) {
  const DeviceScope scope(device);
  stream_ = backend().create_stream();
}

Queue::Queue(int device, Borrowed borrowed)
    : device_(device), stream_(borrowed.stream), slots_{{borrowed.blas}, {borrowed.sparse}} {
  if (borrowed.blas != nullptr) {
    backend().bind_handle(Library::blas, borrowed.blas, stream_);
  }
  if (borrowed.sparse != nullptr) {
    backend().bind_handle(Library::sparse, borrowed.sparse, stream_);
  }
}

Queue::~Queue() {
  ignoring_failure([&] {
    for (const Library library : {Library::blas, Library::sparse, Library::solver}) {
      if (const Slot& slot = slots_[static_cast<int>(library)]; slot.acquired) {
        const DeviceScope scope(device_);
        backend().release_handle(library, slot.handle, stream_, owns_stream_);
      }
    }
    if (owns_stream_) {
      const DeviceScope scope(device_);
      backend().destroy_stream(stream_);
    }
  });
}

const DeviceLimits& Queue::limits() const {
  return backend().limits(device_);
}

bool Queue::runs_kernels() const {
  return backend().runs_kernels();
}

bool Queue::capturing() const {
  const DeviceScope scope(device_);
  return backend().capturing(stream_);
}

void Queue::sync() {
  const DeviceScope scope(device_);
  backend().sync_stream(stream_);
}

Handle Queue::handle(Library library) {
  const DeviceScope scope(device_);
  const std::scoped_lock lock(handle_mutex);
  Slot& slot = slots_[static_cast<int>(library)];
  if (slot.handle == nullptr) {
    slot = {.handle = backend().acquire_handle(library, stream_), .acquired = true};
  } else {
    // Another queue, or the handle's owner, may have moved it since.
    backend().bind_handle(library, slot.handle, stream_);
  }
  return slot.handle;
}

}  // namespace tephra
