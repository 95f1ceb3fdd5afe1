// Device memory from the library under test.
#pragma once

#include <magma_v2.h>

#include <memory>

#include "control/core/index.hpp"

namespace tephra::testing {

/// Each copy is complete on return. It covers the whole buffer, or `bytes` of it from `first` on.
class DeviceBuffer {
 public:
  /// Throws std::length_error if the device has no room.
  explicit DeviceBuffer(Index bytes);

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(memory_.get());
  }

  void upload(const void* host, magma_queue_t queue) const { upload(host, 0, bytes_, queue); }
  void download(void* host, magma_queue_t queue) const { download(host, 0, bytes_, queue); }
  void upload(const void* host, Index first, Index bytes, magma_queue_t queue) const;
  void download(void* host, Index first, Index bytes, magma_queue_t queue) const;
  void copy_from(const DeviceBuffer& source, magma_queue_t queue) const;

  /// Fills it with copies of its first `bytes`.
  void repeat(Index bytes, magma_queue_t queue) const;

 private:
  struct Free {
    void operator()(void* memory) const { magma_free(memory); }
  };

  std::unique_ptr<void, Free> memory_;
  Index bytes_;
};

}  // namespace tephra::testing
