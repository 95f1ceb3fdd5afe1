#include "src/api/on_queue.hpp"

#include "control/runtime/backend.hpp"

namespace tephra::api {

OnQueue::OnQueue(magma_queue_t queue)
    : default_(queue == nullptr ? backend().current_device() : queue->device(), Queue::Borrowed{}),
      queue_(queue == nullptr ? default_ : *queue),
      scope_(queue_.device()) {}

Status run_to_completion(const std::function<Status(Queue&)>& work) {
  Queue queue(backend().current_device());
  try {
    const Status status = work(queue);
    queue.sync();
    return status;
  } catch (...) {
    ignoring_failure([&] { queue.sync(); });
    throw;
  }
}

bool must_wait_for(Queue& queue, std::span<const CallerArray> arrays) {
  bool on_host = false;
  for (const auto& [address, parameter] : arrays) {
    const Memory memory = address == nullptr ? Memory::device : backend().locate(address);
    if (memory == Memory::device) {
      continue;
    }
    // Nothing may wait under capture, and memory that the graph allocates has no location yet.
    if (!on_host && queue.capturing()) {
      return false;
    }
    require(memory == Memory::pinned || queue.limits().reads_pageable_memory, parameter);
    on_host = true;
  }
  return on_host;
}

Queue& able_to_wait(Queue& queue) {
  if (queue.capturing()) {
    throw Error(ErrorCode::not_supported, "a result cannot be read while a graph is captured");
  }
  return queue;
}

}  // namespace tephra::api
