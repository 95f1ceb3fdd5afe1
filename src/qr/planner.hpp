// Turns a tuning table's advice into steps that the device can take.
#pragma once

#include "control/core/scalar.hpp"
#include "control/runtime/device.hpp"
#include "control/tuning/geqrf_table.hpp"
#include "magmablas/qr/update.hpp"

namespace tephra::qr {

using tuning::Step;

/// Plans the QR of `count` matrices.
template <Scalar T>
struct Planner {
  const DeviceLimits& device;
  const tuning::GeqrfTable& table;
  Index count;

  /// Whether `step` can be taken on an m by n matrix, and makes progress.
  [[nodiscard]] bool allows(Step step, Index m, Index n) const;

  /// The table's step if it is allowed, else a reasonable one that is.
  [[nodiscard]] Step step(Index m, Index n) const;

  /// The streams among which to divide the batch.
  [[nodiscard]] int streams(Index m, Index n) const;

  /// How to apply k reflectors to an m by n matrix.
  [[nodiscard]] UpdateShape update(Index m, Index n, Index k) const;

  /// The slabs of rows for a streamed panel of m rows.
  [[nodiscard]] Index streamed_slabs(Index m) const;
};

}  // namespace tephra::qr
