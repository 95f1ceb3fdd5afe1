// A queue for the length of a test.
#pragma once

#include "control/runtime/queue.hpp"
#include "magma_v2.h"
#include "src/api/on_queue.hpp"

namespace tephra::test {

/// Converts to magma_queue_t for the C interface, and `*queue` is the Queue for the layers below.
class TestQueue {
 public:
  TestQueue() {
    magma_device_t device = 0;
    magma_getdevice(&device);
    magma_queue_create(device, &queue_);
  }
  TestQueue(const TestQueue&) = delete;
  TestQueue& operator=(const TestQueue&) = delete;
  ~TestQueue() { magma_queue_destroy(queue_); }

  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for the handle.
  operator magma_queue_t() const { return queue_; }
  Queue& operator*() const { return *queue_; }
  Queue* operator->() const { return queue_; }

 private:
  magma_queue_t queue_ = nullptr;
};

}  // namespace tephra::test
