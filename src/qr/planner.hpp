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
  tuning::GeqrfTable table;
  Index count;
  bool well_conditioned = true;  ///< As far as is known. If not, the Gram path is ruled out.

  /// With the device's own table, unless one is `forced`.
  static Planner of(const DeviceLimits& device, const tuning::GeqrfTable* forced, Index count) {
    return {device, forced != nullptr ? *forced : tuning::geqrf_table(device, precision_of<T>),
            count};
  }

  /// Whether `step` can be taken on an m by n matrix, and makes progress.
  [[nodiscard]] bool allows(Step step, Index m, Index n) const;

  /// The table's step if it is allowed, else a reasonable one that is.
  [[nodiscard]] Step step(Index m, Index n) const;

  /// The streams among which to divide the work of k reflectors on an m by n matrix.
  [[nodiscard]] int streams(Index m, Index n, Index k) const;

  /// How to apply k reflectors to an m by n matrix.
  [[nodiscard]] UpdateShape update(Index m, Index n, Index k) const;

  /// The same, for a matrix that is not to be cut into slabs.
  [[nodiscard]] UpdateShape whole_update(Index m, Index k) const;

  /// How many finished reflectors to apply at a time to n vectors.
  [[nodiscard]] Index q_block(Index n) const;
  /// Whether to form an m by n Q in registers.
  [[nodiscard]] bool forms_on_chip(Index m, Index n) const;
  /// Whether to apply a Q of order m to n vectors without blocking.
  [[nodiscard]] bool applies_in_one_launch(Index m, Index n) const;

  /// Whether a blocked step gives its m by k panel straight to the Gram path.
  [[nodiscard]] bool takes_gram(Step step, Index m, Index k) const {
    return step.gram_panel && m >= 3 * k && allows({Step::Path::gram}, m, k);
  }

  /// The slabs of rows for a streamed panel of m rows.
  [[nodiscard]] Index streamed_slabs(Index m) const;
  /// The same for an m by n panel on the Gram path.
  [[nodiscard]] int gram_slabs(Index m, Index n) const;

 private:
  /// Those that give the device enough warps for an m by n matrix.
  [[nodiscard]] int slabs(Index m, Index n) const;
};

}  // namespace tephra::qr
