// Temporary host memory that the device can copy to and from while the CPU goes on.
#pragma once

#include <cstddef>

#include "control/core/config.hpp"
#include "control/runtime/queue.hpp"

namespace tephra {

/// Uninitialised pinned memory. Pinning is slow, so blocks are kept for later calls. Zero bytes
/// cost nothing, and give null. Throws ErrorCode::host_allocation.
class TEPHRA_EXPORT PinnedScratch {
 public:
  PinnedScratch(Queue& queue, std::size_t bytes);
  PinnedScratch(const PinnedScratch&) = delete;
  PinnedScratch& operator=(const PinnedScratch&) = delete;
  /// Waits for the queue, whose copies may still use the memory.
  ~PinnedScratch();

  [[nodiscard]] void* data() const { return data_; }

  /// Returns the idle blocks to the system.
  static void trim();

 private:
  Queue& queue_;
  std::size_t bytes_ = 0;
  void* data_ = nullptr;
};

}  // namespace tephra
