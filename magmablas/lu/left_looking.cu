// The left-looking algorithm. A sheet of whole columns is read once, gets the interchanges and the
// updates of all before it on chip, is factored there, and is written once.
#include "magmablas/lu/left_looking.hpp"

#include "magmablas/lu/catch_up.hpp"
#include "magmablas/lu/hand.hpp"
#include "magmablas/lu/sheet_panel.hpp"

namespace tephra::lu {
namespace {

template <Scalar T>
struct LeftLookingKernel {
  static constexpr int max_threads = left_looking_warps * simt::warp_size;
  static constexpr int min_blocks = 1;
  static constexpr int step = resident_step;
  static constexpr int most_rows = left_looking_rows<T> / simt::warp_size;
  /// One for each scheduler. More take part in a panel only once these hold all the rows they can.
  static constexpr int panel_warps = 4;
  static constexpr int update_tiles = sizeof(T) == 4 ? 2 : 1;

  LeftLookingShape shape;
  Deal deal;
  Batch<T> batch;
  Pivoting<T> pivoting;

  TEPHRA_DEVICE void operator()() const {
    TEPHRA_NO_UNROLL
    for (Hand own(deal, batch, simt::block_index()); !own.empty();) {
      factor(own.take(deal));
    }
  }

  TEPHRA_DEVICE void factor(Index b) const {
    const Matrix<T> A = simt::resolve(batch, b);
    const int rows = static_cast<int>(A.rows);
    const int cols = rows == 0 ? 0 : static_cast<int>(A.cols);
    PivotGuard<T> guard(pivoting, b);
    TEPHRA_NO_UNROLL
    for (int first = 0; first < cols; first += shape.width) {
      const Sheet<T> sheet{rows, lesser(first + shape.width, cols), resident_pitch<T>(shape.width),
                           first};
      CatchUp<T>(A, sheet, shape.width, history(), spare()).run();
      simt::sync_block();
      factor(sheet, guard, pivoting.pivots.exist() ? pivoting.pivots.of(b) : nullptr);
      sheet.store(A);
      simt::sync_block();
    }
    if (simt::thread_index() == 0) {
      pivoting.report(b, guard.found());
    }
    if (shape.permutes && pivoting.pivots.exist()) {
      permute(A);
    }
  }

  /// Gives each sheet the interchanges of those after it.
  TEPHRA_DEVICE void permute(const Matrix<T>& A) const {
    const auto steps = static_cast<int>(lesser(A.rows, A.cols));
    TEPHRA_NO_UNROLL
    for (int end = (steps - 1) / shape.width * shape.width; end > 0; end -= shape.width) {
      const Sheet<T> sheet{static_cast<int>(A.rows), end, resident_pitch<T>(shape.width),
                           end - shape.width};
      sheet.load(A, end);
      simt::wait_copies();
      simt::sync_block();
      TEPHRA_NO_UNROLL
      for (int c = sheet.first + simt::thread_index(); c < end; c += simt::block_size()) {
        TEPHRA_NO_UNROLL
        for (int j = end; j < steps; j += step) {
          sheet.interchange(history()[j / step], j, c);
        }
      }
      simt::sync_block();
      sheet.store(A, end);
      simt::sync_block();
    }
  }

  // After the sheet, shared memory has spare room, and then the moves of every panel.
  [[nodiscard]] TEPHRA_DEVICE T* spare() const {
    const auto bytes = static_cast<int>(resident_bytes<T>(batch.rows, shape.width));
    return reinterpret_cast<T*>(static_cast<char*>(simt::shared_memory()) + bytes);
  }
  [[nodiscard]] TEPHRA_DEVICE Moves* history() const {
    return reinterpret_cast<Moves*>(reinterpret_cast<char*>(spare()) +
                                    left_looking_spare<T>(shape.warps));
  }

  /// Right-looking, within the sheet.
  TEPHRA_DEVICE void factor(const Sheet<T>& sheet, PivotGuard<T>& guard, Info* pivots) const {
    TEPHRA_NO_UNROLL
    for (int j = sheet.first; j < lesser(sheet.rows, sheet.cols); j += step) {
      Moves& moves = history()[j / step];
      const PanelPlace<T> panel{sheet, j, reinterpret_cast<Offers<T>*>(spare()), moves, pivots};
      if (!try_panel(panel, guard)) [[unlikely]] {
        factor_with_care<Team::block>(panel, pivoting, guard);
      }
      simt::sync_block();
      sheet.interchange_and_solve(moves, j);
      simt::sync_block();
      sheet.template update<update_tiles>(j, j + step, sheet.cols, simt::warp_index(), shape.warps);
      simt::sync_block();
    }
  }

  template <int Rows = 1>
  TEPHRA_DEVICE bool try_panel(const PanelPlace<T>& panel, const PivotGuard<T>& guard) const {
    if constexpr (Rows < most_rows) {
      if (panel.sheet.rows - panel.j > Rows * simt::warp_size * lesser(+panel_warps, shape.warps)) {
        return try_panel<2 * Rows>(panel, guard);
      }
    }
    return SheetPanel<Team::block, T, Rows>(panel).factor(guard, pivoting.pivots);
  }
};

}  // namespace

template <Scalar T>
void factor_left_looking(Queue& queue, LeftLookingShape shape, Deal deal, Batch<T> A,
                         Pivoting<T> pivoting) {
  const auto bytes =
      static_cast<std::size_t>(left_looking_bytes<T>(A.rows, A.cols, shape.width, shape.warps));
  simt::launch(queue, {deal.blocks(), shape.warps * simt::warp_size, bytes},
               LeftLookingKernel<T>{shape, deal, A, pivoting});
}

#define TEPHRA_INSTANTIATE(T) \
  template void factor_left_looking(Queue&, LeftLookingShape, Deal, Batch<T>, Pivoting<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
