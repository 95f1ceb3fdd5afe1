// Random batches that stay on the device, for timing many shapes in little time.
#pragma once

#include <magma_v2.h>

#include <functional>
#include <vector>

#include "control/core/error.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "testing/frame/device_buffer.hpp"
#include "testing/frame/qr_check.hpp"

namespace tephra::testing {

/// A batch of QR problems, uniform in (-1, 1), with lda = m and pointer arrays.
template <Scalar T>
class Workload {
 public:
  /// Has room for batches of `capacity` elements.
  Workload(magma_queue_t queue, Index capacity);

  /// Whether reshape() would accept this.
  [[nodiscard]] bool holds(Index m, Index n, Index count) const;
  void reshape(Index m, Index n, Index count);
  /// Brings back the input, and waits.
  void restore() const;
  /// The worst errors of the first, middle and last matrix, once they have been factored.
  [[nodiscard]] QrErrors errors() const;

  [[nodiscard]] Batch<T> A() const { return A_; }
  [[nodiscard]] Batch<T> tau() const { return tau_; }
  [[nodiscard]] Info* info() const { return info_.as<Info>(); }

 private:
  static constexpr Index most_matrices = Index{1} << 21;

  [[nodiscard]] std::vector<T> download(const DeviceBuffer& from, Index first, Index size) const;

  magma_queue_t queue_;
  Index capacity_;
  DeviceBuffer input_;
  DeviceBuffer matrices_;
  DeviceBuffer taus_;
  DeviceBuffer pointers_;
  DeviceBuffer info_;
  Batch<T> A_{};
  Batch<T> tau_{};
};

}  // namespace tephra::testing
