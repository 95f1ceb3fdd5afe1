// The right-looking algorithm with look-ahead: while one warp factors a panel, which is a chain of
// short steps, the others finish the update from the panel before it on tensor cores.
#include "magmablas/lu/resident.hpp"

#include "magmablas/lu/hand.hpp"
#include "magmablas/lu/sheet_panel.hpp"
#include "magmablas/simt/carveout.hpp"
#include "magmablas/simt/prefetch.hpp"

namespace tephra::lu {
namespace {

template <Scalar T>
struct ResidentKernel {
  static constexpr int max_threads = resident_block_warps * simt::warp_size;
  static constexpr int min_blocks = resident_warps<T> / resident_block_warps;
  static constexpr int step = resident_step;
  static constexpr int most_rows = resident_rows<T> / simt::warp_size;
  static constexpr int tiles = sizeof(T) == 4 || is_complex<T> ? 2 : 4;

  ResidentShape shape;
  Batch<T> batch;
  Pivoting<T> pivoting;
  int lead;  ///< A block sends for the first matrix of the one so far after it, unless 0.

  TEPHRA_DEVICE void operator()() const {
    Hand own(shape.deal, batch, simt::block_index());
    TEPHRA_NO_UNROLL
    for (Index ahead = matrix_ahead(); !own.empty(); ahead = -1) {
      factor(own.take(shape.deal), ahead);
      if (!own.empty()) {
        simt::sync_block();
      }
    }
  }

  /// The one to send for, or -1.
  [[nodiscard]] TEPHRA_DEVICE Index matrix_ahead() const {
    if (lead == 0) {
      return -1;
    }
    Hand later(shape.deal, batch, simt::block_index() + lead);
    return later.empty() ? -1 : later.take(shape.deal);
  }

  /// Sends for matrix `ahead` on the way, unless that is negative.
  TEPHRA_DEVICE void factor(Index b, Index ahead) const {
    const Matrix<T> A = simt::resolve(batch, b);
    const Sheet<T> sheet{static_cast<int>(A.rows), static_cast<int>(A.cols)};
    const int steps = lesser(sheet.rows, sheet.cols);
    // The panels go round the warps, so that no one scheduler gets those of every block. After the
    // shuffle the compiler knows that branches on this keep a warp together.
    const int warp =
        simt::shuffle_word((simt::warp_index() + simt::block_index()) % shape.warps, 0);
    Info* const pivots = pivoting.pivots.exist() ? pivoting.pivots.of(b) : nullptr;
    PivotGuard<T> guard(pivoting, b);

    sheet.load(A);
    if (ahead >= 0) {
      simt::prefetch_matrix(batch[ahead]);
    }
    simt::wait_copies();
    TEPHRA_NO_UNROLL
    for (int j = 0; j < steps; j += step) {
      simt::sync_block();
      if (warp == 0) {
        const PanelPlace<T> panel{sheet, j, &sheet.board().offers, sheet.board().moves, pivots};
        if (!try_panel(panel, guard)) [[unlikely]] {
          factor_with_care<Team::warp>(panel, pivoting, guard);
        }
      } else if (j > 0) {
        sheet.template update<tiles>(j - step, j + step, sheet.cols, warp - 1, shape.warps - 1);
      }
      simt::sync_block();
      sheet.interchange_and_solve(sheet.board().moves, j);
      simt::sync_block();
      sheet.template update<1>(j, j + step, lesser(j + 2 * step, sheet.cols), warp, shape.warps);
    }
    sheet.store(A);
    if (warp == 0 && simt::lane_index() == 0) {
      pivoting.report(b, guard.found());
    }
  }

  template <int Rows = most_rows>
  TEPHRA_DEVICE bool try_panel(const PanelPlace<T>& panel, const PivotGuard<T>& guard) const {
    if constexpr (Rows > 1) {
      if (panel.sheet.rows - panel.j <= (Rows - 1) * simt::warp_size) {
        return try_panel<Rows - 1>(panel, guard);
      }
    }
    return SheetPanel<Team::warp, T, Rows>(panel).factor(guard, pivoting.pivots);
  }
};

}  // namespace

template <Scalar T>
void factor_resident(Queue& queue, ResidentShape shape, Batch<T> A, Pivoting<T> pivoting) {
  // Where many blocks fit a multiprocessor, they hide each other's waits.
  const int lead = shape.deal.bytes >= 32 << 10 ? queue.limits().multiprocessors : 0;
  simt::leave_room_beside<ResidentKernel<T>>();
  simt::launch(queue,
               {shape.deal.blocks(), shape.warps * simt::warp_size,
                static_cast<std::size_t>(shape.deal.bytes)},
               ResidentKernel<T>{shape, A, pivoting, lead});
}

#define TEPHRA_INSTANTIATE(T) \
  template void factor_resident(Queue&, ResidentShape, Batch<T>, Pivoting<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
