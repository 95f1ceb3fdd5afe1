// The right-looking algorithm on a sheet whose panels fit one warp. While that warp factors a
// panel, which is a chain of short steps, the others finish the update from the panel before it.
#pragma once

#include "magmablas/lu/sheet_panel.hpp"

namespace tephra::lu {

template <Scalar T>
class LookAhead {
 public:
  /// For matrix b, in a block of at least two `warps`.
  TEPHRA_DEVICE LookAhead(const Pivoting<T>& pivoting, Index b, int warps)
      : pivoting_(pivoting),
        pivots_(pivoting.pivots.exist() ? pivoting.pivots.of(b) : nullptr),
        warps_(warps),
        // The panels go round the warps, so that no one scheduler gets those of every block. After
        // the shuffle the compiler knows that branches on this keep a warp together.
        warp_(simt::shuffle_word((simt::warp_index() + simt::block_index()) % warps, 0)) {}

  /// Whether this thread's guard sees every pivot, and it is the one to report.
  [[nodiscard]] TEPHRA_DEVICE bool reports() const { return warp_ == 0 && simt::lane_index() == 0; }

  /// The panel at (j, j) leaves its interchanges in `moves_at(j)`. If there is a panel at all, this
  /// needs no barrier before or after.
  template <class MovesAt>
  TEPHRA_DEVICE void factor(const Sheet<T>& sheet, PivotGuard<T>& guard, Offers<T>* offers,
                            MovesAt moves_at) const {
    const int end = lesser(sheet.rows, sheet.cols);
    TEPHRA_NO_UNROLL
    for (int j = sheet.first; j < end; j += step) {
      simt::sync_block();
      if (warp_ == 0) {
        const PanelPlace<T> panel{sheet, j, offers, moves_at(j), pivots_};
        if (!try_panel(panel, guard)) [[unlikely]] {
          factor_with_care<Team::warp>(panel, pivoting_, guard);
        }
      } else if (j > sheet.first) {
        sheet.template update<tiles>(j - step, j + step, sheet.cols, warp_ - 1, warps_ - 1);
      }
      simt::sync_block();
      sheet.interchange_and_solve(moves_at(j), j);
      simt::sync_block();
      sheet.template update<1>(j, j + step, lesser(j + 2 * step, sheet.cols), warp_, warps_);
    }
  }

 private:
  static constexpr int step = resident_step;
  static constexpr int most_rows = resident_rows<T> / simt::warp_size;
  static constexpr int tiles = sizeof(T) == 4 || is_complex<T> ? 2 : 4;

  template <int Rows = most_rows>
  TEPHRA_DEVICE bool try_panel(const PanelPlace<T>& panel, const PivotGuard<T>& guard) const {
    if constexpr (Rows > 1) {
      if (panel.sheet.rows - panel.j <= (Rows - 1) * simt::warp_size) {
        return try_panel<Rows - 1>(panel, guard);
      }
    }
    return SheetPanel<Team::warp, T, Rows>(panel).factor(guard, pivoting_.pivots);
  }

  const Pivoting<T>& pivoting_;
  Info* pivots_;
  int warps_;
  int warp_;
};

}  // namespace tephra::lu
