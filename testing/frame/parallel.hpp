// Host work on the matrices of a batch, over all cores.
#pragma once

#include <functional>

#include "control/core/index.hpp"

namespace tephra::testing {

/// Calls `work(b)` for each b in [0, count), in parallel over a LAPACK of one thread, or in turn
/// over a threaded LAPACK if the matrices are too few for the cores. Rethrows one of its
/// exceptions.
void for_each_matrix(Index count, const std::function<void(Index)>& work);

}  // namespace tephra::testing
