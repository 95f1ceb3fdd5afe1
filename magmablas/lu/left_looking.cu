// The left-looking algorithm. A sheet of whole columns is read once, gets the interchanges and the
// updates of all before it on chip, is factored there, and is written once.
#include "magmablas/lu/left_looking.hpp"

#include "magmablas/lu/catch_up.hpp"
#include "magmablas/lu/hand.hpp"
#include "magmablas/lu/in_step.hpp"
#include "magmablas/lu/look_ahead.hpp"
#include "magmablas/simt/carveout.hpp"

namespace tephra::lu {
namespace {

/// `Method` factors a sheet.
template <Scalar T, class Method, int Warps, int Blocks>
struct LeftLookingKernel {
  static constexpr int max_threads = Warps * simt::warp_size;
  static constexpr int min_blocks = Blocks;
  static constexpr int step = resident_step;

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
    const Method method(pivoting, b, shape.warps);
    PivotGuard<T> guard(pivoting, b);
    TEPHRA_NO_UNROLL
    for (int first = 0; first < cols; first += shape.width) {
      const Sheet<T> sheet{rows, lesser(first + shape.width, cols), resident_pitch<T>(shape.width),
                           first};
      CatchUp<T>(A, sheet, shape.width, history(), spare()).run();
      simt::sync_block();
      method.factor(sheet, guard, reinterpret_cast<Offers<T>*>(spare()),
                    [&](int j) -> Moves& { return history()[j / step]; });
      sheet.store(A);
      simt::sync_block();
    }
    if (method.reports()) {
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
};

}  // namespace

template <Scalar T>
void factor_left_looking(Queue& queue, LeftLookingShape shape, Deal deal, Batch<T> A,
                         Pivoting<T> pivoting) {
  const auto bytes =
      static_cast<std::size_t>(left_looking_bytes<T>(A.rows, A.cols, shape.width, shape.warps));
  const simt::Grid grid{deal.blocks(), shape.warps * simt::warp_size, bytes};
  if constexpr (sheets_can_look_ahead<T>) {
    if (shape.looks_ahead) {
      using Kernel = LeftLookingKernel<T, LookAhead<T>, look_ahead_warps, look_ahead_blocks>;
      simt::leave_room_beside<Kernel>();
      simt::launch(queue, grid, Kernel{shape, deal, A, pivoting});
      return;
    }
  }
  simt::launch(queue, grid,
               LeftLookingKernel<T, InStep<T>, left_looking_warps, 1>{shape, deal, A, pivoting});
}

#define TEPHRA_INSTANTIATE(T) \
  template void factor_left_looking(Queue&, LeftLookingShape, Deal, Batch<T>, Pivoting<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
