// Regroups the arrays of a batch. It works on every back end.
#pragma once

#include "control/core/index.hpp"
#include "control/runtime/queue.hpp"

namespace tephra {

/// to[i] = from[order[i]], for arrays of Info and of pointers to the four scalars.
template <class Entry>
TEPHRA_EXPORT void gather(Queue& queue, const Entry* from, const Info* order, Entry* to,
                          Index count);

}  // namespace tephra
