// Keeps a launch within the limit on its number of blocks.
#pragma once

#include "control/core/index.hpp"

namespace tephra::blas {

/// The parts of a batch that one launch each can take, if a matrix needs at most `blocks` blocks.
constexpr Blocks slices(Index count, Index blocks) {
  return {count, greater<Index>(1, (Index{1} << 30) / blocks)};
}

}  // namespace tephra::blas
