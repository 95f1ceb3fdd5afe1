// How a solve passes over the matrices whose factorization failed. This works on every back end.
#pragma once

#include "control/core/index.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::cholesky {

/// sizes[b] = `size` where info[b] is 0, and 0 elsewhere.
TEPHRA_EXPORT void size_survivors(Queue& queue, const Info* info, Info size, Info* sizes,
                                  Index count);

}  // namespace tephra::cholesky
