#include "magmablas/lu/permute.hpp"

#include <cstdint>

#include "magmablas/simt/simt.hpp"

namespace tephra::lu {
namespace {

/// A block takes `width` columns. One thread plays the interchanges on a list of row numbers, and
/// then whole columns pass through the block's registers.
template <Scalar T>
struct PermuteKernel {
  static constexpr int max_threads = 256;
  static constexpr int min_blocks = sizeof(T) == 16 ? 2 : 4;
  static constexpr int together = permute_height / max_threads;
  using Row = std::int16_t;

  Batch<T> batch;
  Pivots pivots;
  int width;
  int groups;
  bool forward;
  int panel;  ///< Unless 0, columns get only the interchanges after their own panel of this width.

  TEPHRA_DEVICE void operator()() const {
    const Index b = simt::block_index() / groups;
    const Index first = Index{simt::block_index() % groups} * width;
    const Matrix<T> all = simt::resolve(batch, b);
    const Index top = panel > 0 ? (first / panel + 1) * panel : 0;
    const Index steps = (panel > 0 ? lesser(all.rows, all.cols) : all.rows) - top;
    const Matrix<T> A = all.sub(top, first, all.rows - top, lesser<Index>(all.cols - first, width));
    if (steps <= 0 || A.cols <= 0) {
      return;
    }

    // A number that no factorization gives stands for no interchange.
    const Info* const numbers = pivots.of(b) + top;
    const auto target = [&](Index j) {
      const Index p = Index{numbers[j]} - pivots.done - 1 - top;
      return p >= 0 && p < A.rows ? p : j;
    };
    if (batch.rows > permute_height) {
      for (Index i = 0; i < steps && simt::thread_index() < A.cols; ++i) {
        const Index j = forward ? i : steps - 1 - i;
        exchange(A(j, simt::thread_index()), A(target(j), simt::thread_index()));
      }
      return;
    }

    Row* const sources = &simt::shared<Row>();
    Row* const targets = sources + batch.rows;
    for (int i = simt::thread_index(); i < A.rows; i += simt::block_size()) {
      sources[i] = static_cast<Row>(i);
      targets[i] = static_cast<Row>(i < steps ? target(i) : i);
    }
    simt::sync_block();
    if (simt::thread_index() == 0) {
      const int direction = forward ? 1 : -1;
      int j = forward ? 0 : static_cast<int>(steps) - 1;
      for (int p = targets[j], rest = static_cast<int>(steps); rest > 0; --rest, j += direction) {
        const int next = targets[rest > 1 ? j + direction : j];
        exchange(sources[j], sources[p]);
        p = next;
      }
    }
    simt::sync_block();
    move(A, sources, 4 * steps < A.rows);
  }

  template <class Value>
  TEPHRA_DEVICE static void exchange(Value& a, Value& b) {
    const Value kept = a;
    a = b;
    b = kept;
  }

  /// If only a `few` rows move, the others are not touched.
  TEPHRA_DEVICE static void move(const Matrix<T>& A, const Row* sources, bool few) {
    const int rows = static_cast<int>(A.rows);
    const int cols = static_cast<int>(A.cols);
    const int chunk = together * simt::block_size() / rows;
    const int down = simt::block_size() % rows;
    const int right = simt::block_size() / rows;
    TEPHRA_NO_UNROLL
    for (int first = 0; first < cols; first += chunk) {
      const int end = lesser(first + chunk, cols);
      const auto for_each = [&](auto visit) {
        const auto thread = static_cast<int>(simt::afresh(0U + simt::thread_index()));
        int i = thread % rows;
        int j = first + thread / rows;
        TEPHRA_UNROLL
        for (int e = 0; e < together; ++e) {
          visit(e, i, j);
          j += i + down < rows ? right : right + 1;
          i += i + down < rows ? down : down - rows;
        }
      };
      T carried[together];
      unsigned moves = 0;
      for_each([&](int e, int i, int j) {
        const bool moved = j < end && (!few || sources[i] != i);
        carried[e] = moved ? A(sources[i], j) : T(0);
        moves |= moved ? 1U << e : 0;
      });
      simt::sync_block();
      for_each([&](int e, int i, int j) {
        if ((moves >> e & 1) != 0) {
          A(i, j) = carried[e];
        }
      });
    }
  }

  void launch(Queue& queue) const {
    const Index elements = batch.rows * lesser<Index>(batch.cols, width);
    const Index wanted = round_up<Index>(ceil_div<Index>(elements, together), simt::warp_size);
    const Index listed = batch.rows > permute_height ? 0 : batch.rows;
    simt::launch(queue,
                 {batch.count * groups, static_cast<int>(lesser<Index>(wanted, max_threads)),
                  2 * listed * sizeof(Row)},
                 *this);
  }
};

}  // namespace

template <Scalar T>
void permute(Queue& queue, Batch<T> B, Pivots pivots, bool forward) {
  constexpr int width = 64;
  const int groups = narrow<int>(ceil_div<Index>(B.cols, width));
  PermuteKernel<T>{B, pivots, width, groups, forward, 0}.launch(queue);
}

template <Scalar T>
void permute_earlier_panels(Queue& queue, Batch<T> A, Pivots pivots, int width, Index end) {
  const int panels =
      narrow<int>(lesser((lesser(A.rows, A.cols) - 1) / width, ceil_div<Index>(end, width)));
  if (panels == 0) {
    return;
  }
  // A block takes its columns a few at a time, so several share a panel while there is room.
  const Index room = Index{PermuteKernel<T>::min_blocks} * queue.limits().multiprocessors;
  int parts = 1;
  while (parts < 4 && width % (2 * parts) == 0 && A.count * panels * parts < room) {
    parts *= 2;
  }
  PermuteKernel<T>{A, pivots, width / parts, panels * parts, true, width}.launch(queue);
}

#define TEPHRA_INSTANTIATE(T)                            \
  template void permute(Queue&, Batch<T>, Pivots, bool); \
  template void permute_earlier_panels(Queue&, Batch<T>, Pivots, int, Index);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
