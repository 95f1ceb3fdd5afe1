// The largest sizes in a variable-size batch, and whether all are legal.
#pragma once

#include "control/core/index.hpp"
#include "control/runtime/queue.hpp"

namespace tephra {

/// Device arrays with an entry for each of `count` matrices. `ld` may be null.
struct Shapes {
  const Info* rows;
  const Info* cols;
  const Info* ld;
  Index count;
};

struct alignas(16) Extent {
  int rows;
  int cols;
  bool negative_rows;
  bool negative_cols;
  bool short_ld;
  bool too_large;  ///< A size is beyond an int.
};

/// Waits for the queue. It works on every back end.
TEPHRA_EXPORT Extent extent_of(Queue& queue, Shapes shapes);

}  // namespace tephra
