// The threads that factor a panel of a sheet, and what they share.
#pragma once

#include <cstdint>

#include "magmablas/lu/search.hpp"
#include "magmablas/lu/sheet.hpp"

namespace tephra::lu {

enum class Team : std::uint8_t { warp, block };

template <Team Of>
TEPHRA_DEVICE void sync_team() {
  if constexpr (Of == Team::warp) {
    simt::sync_warp();
  } else {
    simt::sync_block();
  }
}

/// Where a panel's team works, and where it leaves the interchanges.
template <Scalar T>
struct PanelPlace {
  Sheet<T> sheet;
  int j;              ///< The panel is from (j, j) down.
  Offers<T>* offers;  ///< For each warp of the team.
  Moves& moves;
  Info* pivots;  ///< The matrix's, or null if there are no interchanges.

  [[nodiscard]] TEPHRA_DEVICE int steps() const {
    return lesser(lesser(sheet.rows, sheet.cols) - j, int{resident_step});
  }
};

}  // namespace tephra::lu
