#include "magmablas/lu/resident.hpp"

#include "magmablas/lu/hand.hpp"
#include "magmablas/lu/look_ahead.hpp"
#include "magmablas/simt/carveout.hpp"
#include "magmablas/simt/prefetch.hpp"

namespace tephra::lu {
namespace {

template <Scalar T>
struct ResidentKernel {
  static constexpr int max_threads = resident_block_warps * simt::warp_size;
  static constexpr int min_blocks = resident_warps<T> / resident_block_warps;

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
    const LookAhead<T> look_ahead(pivoting, b, shape.warps);
    PivotGuard<T> guard(pivoting, b);

    sheet.load(A);
    if (ahead >= 0) {
      simt::prefetch_matrix(batch[ahead]);
    }
    simt::wait_copies();
    Board<T>& board = sheet.board();
    look_ahead.factor(sheet, guard, &board.offers, [&](int) -> Moves& { return board.moves; });
    sheet.store(A);
    if (look_ahead.reports()) {
      pivoting.report(b, guard.found());
    }
  }
};

}  // namespace

template <Scalar T>
void factor_resident(Queue& queue, ResidentShape shape, Batch<T> A, Pivoting<T> pivoting) {
  // Where many blocks fit a multiprocessor, they hide each other's waits.
  const int distance = queue.limits().multiprocessors / (shape.deal.takes_all ? 1 : 2);
  const int lead = shape.deal.bytes >= 32 << 10 ? distance : 0;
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
