// What a panel's interchanges amount to, so that each row can be read straight from its source.
#pragma once

#include "magmablas/simt/simt.hpp"

namespace tephra::lu {

/// Interchange i of k swaps row i with its target. Together they bring k rows to the top, and
/// displace some of those that were there to the later targets. No other row moves.
struct Interchange {
  int source;  ///< The row that ends as row i.
  int target;
  int displaced;  ///< The row that ends at the target.
  /// Whether the target is a later row. Of several that name one, the last acts for all.
  bool displaces;

  /// Plays the interchanges backwards. One past the last moves nothing.
  TEPHRA_DEVICE static Interchange trace(const int* targets, int k, int i) {
    const int target = i < k ? targets[i] : 0;
    int source = i;
    int displaced = target;
    bool last = true;
    for (int j = k - 1; j >= 0; --j) {
      const int p = targets[j];
      last &= j <= i || p != target;
      source = source == j ? p : source == p ? j : source;
      displaced = displaced == j ? p : displaced == p ? j : displaced;
    }
    return {source, target, displaced, last && target >= k};
  }
};

}  // namespace tephra::lu
