// Where work goes: a stream on a device, with the vendor's handles that feed it.
#pragma once

#include "control/core/config.hpp"
#include "control/runtime/device.hpp"
#include "control/runtime/handles.hpp"

namespace tephra {

/// Work on a queue runs in order, and may outlive it. Whoever adds work makes the queue's device
/// current first (DeviceScope); the entry points do that for everything below them.
class TEPHRA_EXPORT Queue {
 public:
  /// Objects that stay their owner's. A null stream is the default stream.
  struct Borrowed {
    Stream stream = nullptr;
    Handle blas = nullptr;
    Handle sparse = nullptr;
  };

  /// A queue with a stream of its own, ordered against the default stream.
  explicit Queue(int device);
  /// Creates nothing, and puts the given handles on the given stream.
  Queue(int device, Borrowed borrowed);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  /// Never waits.
  ~Queue();

  [[nodiscard]] int device() const { return device_; }
  [[nodiscard]] Stream stream() const { return stream_; }
  [[nodiscard]] const DeviceLimits& limits() const;
  /// False on the host back end only.
  [[nodiscard]] bool runs_kernels() const;
  /// Whether work is being recorded into a graph, in which case nothing may wait for it.
  [[nodiscard]] bool capturing() const;

  /// Waits for all work so far.
  void sync();

  /// The borrowed handle, or else one acquired on first use, on this queue's stream. Null if the
  /// back end has no such library.
  Handle handle(Library library);

 private:
  struct Slot {
    Handle handle = nullptr;
    bool acquired = false;
  };

  int device_;
  Stream stream_ = nullptr;
  bool owns_stream_ = false;
  Slot slots_[3];  ///< By Library.
};

}  // namespace tephra
