// A team within a warp waits for its pointers and then for its matrix, so one that starts earlier
// sends for them. The batch is taken from its end.
#pragma once

#include "magmablas/lu/panel.hpp"
#include "magmablas/simt/prefetch.hpp"

namespace tephra::lu {

template <Scalar T, PanelShape S>
class Forerunner {
 public:
  explicit Forerunner(const DeviceLimits& device)
      : lead_(device.multiprocessors * S.resident * (simt::warp_size / S.lanes) / part) {}

  /// Every member of team b calls this.
  TEPHRA_DEVICE void send(const Batch<T>& A, Pivots pivots, Index b, int member) const {
    if constexpr (bound_by_instructions) {
      simt::prefetch_pointer<S.lanes>(A.pointers, b);
      simt::prefetch_pointer<S.lanes>(pivots.arrays, b);
    } else if (b >= lead_ && !A.varies()) {
      simt::prefetch_matrix<S.lanes, S.height(), S.cols>(A.uniform(b - lead_), member);
      if (pivots.exist()) {
        simt::prefetch(static_cast<const void*>(pivots.arrays + (b - lead_)));
      }
    }
  }

 private:
  /// Then there are warps enough to hide the wait for a matrix.
  static constexpr bool bound_by_instructions = S.form == PanelShape::sliding && S.resident > 12;

  static constexpr int part = S.form == PanelShape::unrolled ? 2 : 3;

  int lead_;  ///< In matrices: a part of those that the device works on at a time.
};

}  // namespace tephra::lu
