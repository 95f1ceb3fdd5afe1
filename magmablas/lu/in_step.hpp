// The right-looking algorithm on a sheet of any height. The whole block takes each panel, and then
// its update.
#pragma once

#include "magmablas/lu/left_looking.hpp"
#include "magmablas/lu/sheet_panel.hpp"

namespace tephra::lu {

/// It has the members of LookAhead.
template <Scalar T>
class InStep {
 public:
  TEPHRA_DEVICE InStep(const Pivoting<T>& pivoting, Index b, int warps)
      : pivoting_(pivoting), b_(b), warps_(warps) {}

  [[nodiscard]] TEPHRA_DEVICE static bool reports() { return simt::thread_index() == 0; }

  /// There are `offers` for each warp. This needs a barrier before it.
  template <class MovesAt>
  TEPHRA_DEVICE void factor(const Sheet<T>& sheet, PivotGuard<T>& guard, Offers<T>* offers,
                            MovesAt moves_at) const {
    Info* const pivots = pivoting_.pivots.exist() ? pivoting_.pivots.of(b_) : nullptr;
    TEPHRA_NO_UNROLL
    for (int j = sheet.first; j < lesser(sheet.rows, sheet.cols); j += step) {
      const PanelPlace<T> panel{sheet, j, offers, moves_at(j), pivots};
      if (!try_panel(panel, guard)) [[unlikely]] {
        factor_with_care<Team::block>(panel, pivoting_, guard);
      }
      simt::sync_block();
      sheet.interchange_and_solve(panel.moves, j);
      simt::sync_block();
      sheet.template update<tiles>(j, j + step, sheet.cols, simt::warp_index(), warps_);
      simt::sync_block();
    }
  }

 private:
  static constexpr int step = resident_step;
  static constexpr int most_rows = left_looking_rows<T> / simt::warp_size;
  /// One for each scheduler. More take part in a panel only once these hold all the rows they can.
  static constexpr int panel_warps = 4;
  static constexpr int tiles = sizeof(T) == 4 ? 2 : 1;

  template <int Rows = 1>
  TEPHRA_DEVICE bool try_panel(const PanelPlace<T>& panel, const PivotGuard<T>& guard) const {
    if constexpr (Rows < most_rows) {
      if (panel.sheet.rows - panel.j > Rows * simt::warp_size * lesser(+panel_warps, warps_)) {
        return try_panel<2 * Rows>(panel, guard);
      }
    }
    return SheetPanel<Team::block, T, Rows>(panel).factor(guard, pivoting_.pivots);
  }

  const Pivoting<T>& pivoting_;
  Index b_;
  int warps_;
};

}  // namespace tephra::lu
