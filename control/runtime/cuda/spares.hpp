// A free list, for objects that are slow to create or that stall the device when destroyed.
#pragma once

#include <mutex>
#include <new>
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

  /// False if there is no memory for the list, and the object is still the caller's to destroy.
  [[nodiscard]] bool put(Pointer spare) {
    const std::scoped_lock lock(mutex_);
    try {
      spares_.push_back(spare);
      return true;
    } catch (const std::bad_alloc&) {
      return false;
    }
  }

 private:
  std::mutex mutex_;
  std::vector<Pointer> spares_;
};

}  // namespace tephra::cuda
