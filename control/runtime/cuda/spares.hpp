// A free list, for objects that are slow to create or that stall the device when destroyed.
#pragma once

#include <mutex>
#include <vector>

namespace tephra::cuda {

template <class Pointer>
class Spares {
 public:
  /// Null if there is none.
  Pointer take() {
    const std::scoped_lock lock(mutex_);
    if (spares_.empty()) {
      return nullptr;
    }
    Pointer spare = spares_.back();
    spares_.pop_back();
    return spare;
  }

  void put(Pointer spare) {
    const std::scoped_lock lock(mutex_);
    spares_.push_back(spare);
  }

 private:
  std::mutex mutex_;
  std::vector<Pointer> spares_;
};

}  // namespace tephra::cuda
