// What a tuning table for batched QR holds, and how to look a shape up in it.
#pragma once

#include <cstdint>

#include "control/core/index.hpp"
#include "control/core/scalar.hpp"
#include "control/runtime/device.hpp"
#include "control/tuning/table.hpp"

namespace tephra::tuning {

/// How to reduce the leading columns of a matrix. What remains is looked up in its turn.
struct Step {
  enum class Path : std::uint8_t {
    any,       ///< No preference.
    on_chip,   ///< One launch, with the matrix in the registers of a team of threads.
    tall,      ///< One launch, with the matrix in the registers of a block or a cluster.
    streamed,  ///< Two launches a column, over global memory.
    blocked,   ///< Factor a panel, by a look-up of its own, and update the rest on tensor cores.
    gram,      ///< A tall panel from its Gram matrix, or by other steps if it is ill conditioned.
  };

  Path path = Path::any;
  std::uint8_t columns = 0;  ///< 0 for all of them.
  /// Whether a blocked step takes its panel by the Gram path, and not by a look-up. That may pay
  /// though the panel alone is slower so, since another stream's update runs while it waits.
  bool gram_panel = false;

  /// A path is spelled C, T, S, B or G, and the columns follow unless they are all. A Gram
  /// panel adds g.
  static Step of(const Choice& choice);
  [[nodiscard]] Choice choice() const;

  friend bool operator==(Step, Step) = default;
};

/// A step is advice: one that the shape or the device rules out is replaced by the algorithm's own
/// choice.
struct GeqrfTable {
  const Section* steps = nullptr;  ///< Null for no preferences.

  /// The warps for each multiprocessor below which an update is cut into slabs of rows.
  int warps_to_fill = 16;
  /// The least height of such a slab.
  int min_slab_rows = 64;
  /// A batch that takes several steps is divided among this many streams, so that one part's
  /// panels, which wait on latency, run beside another's updates.
  int streams = 4;
  /// The least work, in multiplications, that is worth a stream and the launches on it.
  double work_per_stream = 5e8;

  /// The reflectors applied at a time when Q is formed or applied, and from `q_wide_from` vectors
  /// on.
  int q_block = 32;
  int q_wide_block = 64;
  Index q_wide_from = 192;
  /// The widest Q that is formed in registers.
  Index q_on_chip_width = 64;
  /// The most elements to which a short Q is applied without blocking.
  Index q_unblocked_size = 512;

  [[nodiscard]] Step step(Index m, Index n, Index count) const;
};

/// With the steps of the device's table.
GeqrfTable geqrf_table(const DeviceLimits& device, Precision precision);

}  // namespace tephra::tuning
