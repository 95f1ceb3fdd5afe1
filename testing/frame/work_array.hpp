// Workspace that a tester hands to a routine.
#pragma once

#include <magma_v2.h>

#include <optional>
#include <vector>

#include "testing/frame/device_buffer.hpp"
#include "testing/frame/untyped.hpp"

namespace tephra::testing {

/// With guards, it and they start as NaN.
class WorkArray {
 public:
  /// `guard` bytes come before and after the rest.
  WorkArray(Space space, Index bytes, Index guard, magma_queue_t queue);

  [[nodiscard]] Address data() const { return {start_ + guard_}; }
  [[nodiscard]] Index bytes() const { return bytes_; }

  /// Makes it as it was at the start.
  void restore();

  /// Whether a guard has changed.
  [[nodiscard]] bool overran() const;

 private:
  std::vector<char> host_;
  std::optional<DeviceBuffer> device_;
  char* start_;
  Index bytes_;
  Index guard_;
  magma_queue_t queue_;
};

}  // namespace tephra::testing
