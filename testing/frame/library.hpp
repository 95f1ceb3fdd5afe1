// The libmagma under test, and another to compare it with.
#pragma once

#include <magma_v2.h>

#include <string>

namespace tephra::testing {

/// The libmagma that the program is linked to, initialised and with a queue on one device.
class Library {
 public:
  explicit Library(int device);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  [[nodiscard]] magma_queue_t queue() const { return queue_; }
  [[nodiscard]] bool on_gpu() const { return on_gpu_; }

  /// Returns once the device is idle, whoever gave it work.
  void wait() const;

 private:
  magma_queue_t queue_ = nullptr;
  bool on_gpu_ = false;
};

/// Another libmagma, loaded beside ours and bound to its own symbols, with its own queue. It works
/// in our device memory. The constructor throws if it is our very library or on another back end.
class Peer {
 public:
  Peer(const std::string& path, int device);
  Peer(const Peer&) = delete;
  Peer& operator=(const Peer&) = delete;
  ~Peer();

  [[nodiscard]] magma_queue_t queue() const { return queue_; }

  /// Whether it is a Tephra, which the loader then joins to our own libmagma_device.
  [[nodiscard]] bool shares_kernels() const;

  /// The peer's function `name`, or null.
  template <class Pointer>
  [[nodiscard]] Pointer find(const std::string& name) const {
    return reinterpret_cast<Pointer>(symbol(name, false));
  }

  /// The same, but throws instead of returning null.
  template <class Pointer>
  [[nodiscard]] Pointer get(const std::string& name) const {
    return reinterpret_cast<Pointer>(symbol(name, true));
  }

 private:
  [[nodiscard]] void* symbol(const std::string& name, bool required) const;
  [[noreturn]] void fail(const std::string& cause) const;

  std::string path_;
  void* handle_;
  magma_queue_t queue_ = nullptr;
  decltype(&magma_queue_destroy_internal) destroy_queue_ = nullptr;
  decltype(&magma_finalize) finalize_ = nullptr;
};

/// Such as "device memory allocation failed (-113)".
std::string describe(magma_int_t status);

}  // namespace tephra::testing
