// Fork and join, for look-ahead.
#pragma once

#include "control/core/config.hpp"
#include "control/runtime/queue.hpp"

namespace tephra {

/// Makes what `later` gets from now on wait for what `earlier` has got so far. The host does not
/// wait. Both queues are on the current device.
TEPHRA_EXPORT void order_after(Queue& later, Queue& earlier);

/// A high-priority queue beside `main`. It starts after the work that `main` has at construction,
/// and at destruction `main` is made to wait for it. It follows `main` into a graph capture.
/// Declare it after any Scratch that it uses, so that the join comes before the release.
class TEPHRA_EXPORT SideQueue {
 public:
  explicit SideQueue(Queue& main);
  SideQueue(const SideQueue&) = delete;
  SideQueue& operator=(const SideQueue&) = delete;
  ~SideQueue();

  Queue& queue() { return side_; }

 private:
  Queue& main_;
  Queue side_;
};

}  // namespace tephra
