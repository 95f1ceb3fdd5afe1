#include "control/runtime/side_queue.hpp"

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"

namespace tephra {

void order_after(Queue& later, Queue& earlier) {
  if (later.stream() != earlier.stream()) {
    backend().order_after(later.stream(), earlier.stream());
  }
}

SideQueue::SideQueue(Queue& main)
    : main_(main), side_(main.device(), {.stream = backend().acquire_side_stream(main.stream())}) {
  try {
    order_after(side_, main_);
  } catch (...) {
    backend().release_side_stream(side_.stream());
    throw;
  }
}

SideQueue::~SideQueue() {
  ignoring_failure([&] { order_after(main_, side_); });
  ignoring_failure([&] { backend().release_side_stream(side_.stream()); });
}

}  // namespace tephra
