// The right-looking algorithm with look-ahead: while one warp factors a panel, which is a chain of
// short steps, the others finish the update from the panel before it on tensor cores.
#include "magmablas/lu/resident.hpp"

#include "magmablas/lu/sheet_panel.hpp"
#include "magmablas/simt/ballot.hpp"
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
  int lead;  ///< A block sends for the matrix so far after its own.

  TEPHRA_DEVICE void operator()() const {
    const int crews = static_cast<int>(shape.crews);
    // Matrices that are looked at together lie far apart, so that each crew has a fair sample.
    int turn = simt::block_index() / crews;
    TEPHRA_NO_UNROLL
    for (Index first = simt::block_index() % crews; first < batch.count;
         first += shape.crews * simt::warp_size) {
      TEPHRA_NO_UNROLL
      for (unsigned found = look(first); found != 0; found &= found - 1) {
        if (turn-- == 0) {
          factor(first + simt::count(~found & (found - 1)) * shape.crews);
          if (shape.crews >= batch.count) {
            return;  // That was the crew's only one.
          }
          simt::sync_block();
          turn = shape.crew_size - 1;
        }
      }
    }
  }

  /// Which of this crew's next 32 matrices are for this launch.
  [[nodiscard]] TEPHRA_DEVICE unsigned look(Index first) const {
    const Index b = first + simt::lane_index() * shape.crews;
    const Matrix<T> A = batch[b < batch.count ? b : first];
    const Index bytes = resident_bytes<T>(A.rows, A.cols);
    return simt::ballot(b < batch.count && bytes > shape.above && bytes <= shape.bytes);
  }

  TEPHRA_DEVICE void factor(Index b) const {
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
    if (b + lead < batch.count && !batch.varies()) {
      simt::prefetch_matrix(batch.uniform(b + lead));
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
  simt::leave_room_beside<ResidentKernel<T>>();
  simt::launch(queue,
               {shape.crews * shape.crew_size, shape.warps * simt::warp_size,
                static_cast<std::size_t>(shape.bytes)},
               ResidentKernel<T>{shape, A, pivoting, queue.limits().multiprocessors});
}

#define TEPHRA_INSTANTIATE(T) \
  template void factor_resident(Queue&, ResidentShape, Batch<T>, Pivoting<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
