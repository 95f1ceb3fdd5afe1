// Sorting in which each thread places its own elements.
#pragma once

#include "magmablas/simt/simt.hpp"

namespace tephra {

enum class Sort : bool { ascending, descending };

/// The place of values[i] in that order, with equal values left in theirs.
template <Sort order, class Values>
TEPHRA_DEVICE int rank_of(const Values& values, int count, int i) {
  const auto own = values[i];
  int rank = 0;
  for (int j = 0; j < count; ++j) {
    const bool precedes = order == Sort::ascending ? values[j] < own : values[j] > own;
    rank += static_cast<int>(precedes || (values[j] == own && j < i));
  }
  return rank;
}

}  // namespace tephra
