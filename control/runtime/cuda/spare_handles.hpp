// The handles of one library that no queue holds.
//
// A handle has one workspace. If it moves to another stream while its work still runs, cuBLAS turns
// to kernels that need none, and those round differently.
#pragma once

#include <algorithm>
#include <mutex>
#include <new>
#include <optional>
#include <vector>

#include "control/runtime/handles.hpp"

namespace tephra::cuda {

/// A handle that a queue has done with.
struct ReleasedHandle {
  Handle handle;
  std::optional<Stream> stream;  ///< Unless it ends with the queue. Only to compare.
  bool idle;                     ///< Whether its work is known to have finished.
};

class SpareHandles {
 public:
  /// Null if none can serve on that stream.
  Handle take(Stream stream) {
    const std::scoped_lock lock(mutex_);
    auto spare = std::ranges::find(spares_, std::optional(stream), &ReleasedHandle::stream);
    if (spare == spares_.end()) {
      spare = std::ranges::find_if(spares_, &ReleasedHandle::idle);
    }
    if (spare == spares_.end()) {
      if (spares_.size() < most_in_doubt) {
        return nullptr;
      }
      spare = spares_.end() - 1;
    }
    Handle handle = spare->handle;
    spares_.erase(spare);
    return handle;
  }

  /// False if there is no memory for the list, and the handle is still the caller's to destroy.
  [[nodiscard]] bool put(const ReleasedHandle& spare) {
    const std::scoped_lock lock(mutex_);
    try {
      spares_.insert(spares_.begin(), spare);
      return true;
    } catch (const std::bad_alloc&) {
      return false;
    }
  }

 private:
  /// A stream that has gone cannot be asked, so with this many the oldest counts as idle.
  static constexpr std::size_t most_in_doubt = 16;

  std::mutex mutex_;
  std::vector<ReleasedHandle> spares_;  ///< The latest first.
};

}  // namespace tephra::cuda
