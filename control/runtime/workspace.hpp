// Temporary device memory: where it comes from, and how a routine divides it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "control/core/config.hpp"
#include "control/core/index.hpp"
#include "control/runtime/queue.hpp"

namespace tephra {

/// Uninitialised device memory for the work that `queue` gets during this object's life. Neither
/// end of that life waits, and both can be captured in a graph. Zero bytes cost nothing, and give
/// null. Throws ErrorCode::device_allocation.
class TEPHRA_EXPORT Scratch {
 public:
  Scratch(Queue& queue, std::size_t bytes);
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] void* data() const { return data_; }

  /// Makes every request for more than `bytes` fail, in all threads, as if memory had run out.
  /// Returns the limit that it replaces.
  static std::size_t set_limit(std::size_t bytes);

 private:
  Stream stream_;
  void* data_ = nullptr;
};

/// Divides a workspace into arrays. A routine runs one layout function twice: on a default Arena
/// to learn the size, then on one over that much memory to get its pointers.
class Arena {
 public:
  static constexpr std::size_t alignment = 256;

  Arena() = default;
  /// `memory` need not be aligned.
  explicit Arena(void* memory) {
    const std::size_t excess = reinterpret_cast<std::uintptr_t>(memory) % alignment;
    start_ = static_cast<std::byte*>(memory) + (alignment - excess) % alignment;
  }

  /// An aligned array of `count` elements; null from a default Arena.
  template <class T>
  T* take(Index count) {
    const std::size_t offset = used_;
    used_ += round_up(static_cast<std::size_t>(count) * sizeof(T), alignment);
    return start_ == nullptr ? nullptr : reinterpret_cast<T*>(start_ + offset);
  }

  /// The size of a workspace that holds what has been taken, wherever it starts.
  [[nodiscard]] std::size_t bytes() const { return used_ == 0 ? 0 : used_ + alignment; }

 private:
  std::byte* start_ = nullptr;
  std::size_t used_ = 0;
};

}  // namespace tephra
