// How well a table does between the shapes that it was measured on.
#pragma once

#include <vector>

#include "tools/magma_tune/search.hpp"

namespace tephra::tuner {

/// Draws `shapes` random problems for `sections`, which belong to the table in use, and searches
/// for the best choice on each. Prints those on which the table's is over 10% slower, and a
/// summary.
void check(Setup& setup, const std::vector<tuning::Section*>& sections, int shapes, unsigned seed);

}  // namespace tephra::tuner
