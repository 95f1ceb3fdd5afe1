// Device and pinned arrays for the length of a test.
#pragma once

#include <cstddef>
#include <vector>

#include "control/core/error.hpp"
#include "control/core/index.hpp"
#include "control/runtime/backend.hpp"

namespace tephra::test {

/// Its transfers go by the default stream and wait, so they follow the work of every TestQueue.
template <class T>
class Buffer {
 public:
  /// Uninitialised.
  explicit Buffer(Index size, Memory kind = Memory::device)
      : kind_(kind),
        size_(size),
        data_(static_cast<T*>(backend().allocate(kind, greater<std::size_t>(bytes(), 1)))) {}
  explicit Buffer(const std::vector<T>& values, Memory kind = Memory::device)
      : Buffer(std::ssize(values), kind) {
    upload(values);
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() {
    ignoring_failure([&] { backend().release(kind_, data_); });
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(size_) * sizeof(T); }

  /// `values` has size() elements.
  void upload(const std::vector<T>& values) { transfer(data_, values.data()); }

  [[nodiscard]] std::vector<T> download() const {
    std::vector<T> values(static_cast<std::size_t>(size_));
    transfer(values.data(), data_);
    return values;
  }

  /// The addresses of `count` elements that lie `stride` apart: the pointer array of a batch.
  [[nodiscard]] std::vector<T*> pointers(Index count, Index stride) const {
    std::vector<T*> addresses;
    addresses.reserve(static_cast<std::size_t>(count));
    for (Index b = 0; b < count; ++b) {
      addresses.push_back(data_ + b * stride);
    }
    return addresses;
  }

 private:
  void transfer(T* to, const T* from) const {
    if (size_ > 0) {
      backend().copy({to, 0, from, 0, bytes(), 1}, nullptr);
    }
    backend().sync_stream(nullptr);
  }

  Memory kind_;
  Index size_;
  T* data_;
};

}  // namespace tephra::test
