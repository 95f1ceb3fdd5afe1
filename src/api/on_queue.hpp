// From a caller's magma_queue_t to work on the right device.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "control/runtime/device.hpp"
#include "control/runtime/queue.hpp"
#include "src/api/boundary.hpp"

struct magma_queue final : tephra::Queue {
  using Queue::Queue;
};

namespace tephra::api {

/// Makes a queue's device current for the length of an entry point. A null queue stands for the
/// default stream of the current device.
class OnQueue {
 public:
  explicit OnQueue(magma_queue_t queue);

  Queue& operator*() { return queue_; }
  Queue* operator->() { return &queue_; }

 private:
  Queue default_;
  Queue& queue_;
  DeviceScope scope_;
};

/// Runs `work(queue)` for an entry point that takes no queue, after what the default stream has so
/// far. Returns its status once the queue is idle, and throws only then too.
Status run_to_completion(const std::function<Status(Queue&)>& work);

/// An array of pointers or of statuses that the queue's work is about to use. It may be null.
struct CallerArray {
  const void* address;
  std::string_view parameter;
};

/// Whether the entry point must wait for its work: the caller may reuse an array in host memory as
/// soon as it returns. Throws BadArgument for an array that the device cannot reach.
bool must_wait_for(Queue& queue, std::span<const CallerArray> arrays);

/// For a routine that returns a result to the host. Waiting would ruin a capture.
Queue& able_to_wait(Queue& queue);

}  // namespace tephra::api
