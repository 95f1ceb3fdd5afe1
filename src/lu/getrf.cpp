#include "src/lu/getrf.hpp"

#include <bit>
#include <cstdint>
#include <optional>
#include <string>

#include "control/runtime/side_queue.hpp"
#include "control/tuning/advice.hpp"
#include "control/tuning/plans.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/lu/permute.hpp"
#include "magmablas/lu/strip_update.hpp"
#include "magmablas/lu/update.hpp"
#include "src/common/host_loop.hpp"
#include "src/common/streams.hpp"
#include "src/lu/on_chip.hpp"
#include "src/lu/on_host.hpp"

namespace tephra::lu {
namespace {

/// The kernel that holds A in registers, or -1.
template <Scalar T>
int variant(const Batch<T>& A, const tuning::GetrfTable& table) {
  if (table.panel_variant >= 0) {
    const PanelShape shape = panel_shapes<T>.at(table.panel_variant);
    if (A.rows <= shape.height() && A.cols <= shape.cols) {
      return table.panel_variant;
    }
  }
  return A.rows > table.tallest_in_registers ? -1 : panel_variant<T>(A.rows, A.cols);
}

/// The streams that are worth their launches.
template <Scalar T>
Index streams_for(const Batch<T>& A, const tuning::GetrfTable& table) {
  const bool divides = lesser(A.rows, A.cols) >= table.divided_order && variant(A, table) < 0;
  const Index worthwhile = lesser(A.count, A.count * A.rows / table.rows_per_stream);
  return divides ? lesser<Index>(worthwhile, table.streams) : 1;
}

/// The right-looking algorithm. It takes each step on every stream, for its share of the batch.
template <Scalar T>
class Factorization {
 public:
  Factorization(Queue& queue, Index streams, const tuning::GetrfTable& table)
      : queue_(queue), table_(table), streams_(queue, streams) {}

  void run(Batch<T> A, Pivoting<T> pivoting) {
    const Index steps = lesser(A.rows, A.cols);
    const bool eager = steps <= table_.eager_order;
    const int width = lesser(eager ? table_.narrow : table_.wide, update_depth<T>);
    // The columns before `end` go in panels, and the rest at once.
    Index end = 0;
    while (end < steps && !at_once(A.tail(end, end))) {
      end = lesser(end + width, steps);
    }
    if (eager && end > 0) {
      sweep(A, steps, width, 0, pivoting);
      return;
    }
    if (end > 0 && streams_.size() == 1 && steps >= table_.look_ahead_order) {
      sweep_ahead(A, end, width, pivoting);
    } else {
      sweep(A, end, width, std::nullopt, pivoting);
    }
    if (end < steps) {
      factor(A.tail(end, end), 0, pivoting.after(end));
    }
    permute(A, pivoting.pivots, width, end);
  }

 private:
  static constexpr Index streamed_width = 8;

  /// Factors A up to column `end`, in panels of `width`. Their interchanges reach `left` columns
  /// before A, or with no such number, no earlier column at all.
  void sweep(Batch<T> A, Index end, Index width, std::optional<Index> left, Pivoting<T> pivoting) {
    for (const auto [j, jb] : Blocks{end, width}) {
      const Batch<T> panel = A.sub(j, j, A.rows - j, jb);
      factor(panel, left ? *left + j : 0, pivoting.after(j));
      update(panel, pivoting.pivots.after(j), A.tail(j, j + jb));
    }
  }

  /// A sweep in which each panel is updated and factored beside the update of the rest.
  void sweep_ahead(Batch<T> A, Index end, Index width, Pivoting<T> pivoting) {
    SideQueue side(queue_);
    Factorization ahead(side.queue(), 1, table_);
    for (const auto [j, jb] : Blocks{end, width}) {
      const Batch<T> panel = A.sub(j, j, A.rows - j, jb);
      const Batch<T> C = A.tail(j, j + jb);
      const Index next = j + jb < end ? lesser(width, C.cols) : C.cols;
      ahead.factor(panel, 0, pivoting.after(j));
      order_after(side.queue(), queue_);
      ahead.update(panel, pivoting.pivots.after(j), C.sub(0, 0, C.rows, next));
      order_after(queue_, side.queue());
      update(panel, pivoting.pivots.after(j), C.tail(0, next));
    }
  }

  void permute(Batch<T> A, Pivots pivots, int width, Index end) {
    if (pivots.exist() && end > 0) {
      streams_.share(A.count, [&](Queue& queue, Index first, Index count) {
        permute_earlier_panels(queue, A.slice(first, count), pivots.from_matrix(first), width, end);
      });
    }
  }

  /// Factors a panel in one launch if it can, and else in two halves.
  void factor(Batch<T> A, Index left, Pivoting<T> pivoting) {
    const int kernel = variant(A, table_);
    if (kernel < 0 && left == 0 && on_chip(A)) {
      streams_.share(A.count, [&](Queue& queue, Index first, Index count) {
        factor_on_chip(queue, A.slice(first, count), pivoting.from_matrix(first), table_);
      });
      return;
    }
    if (const LeftLookingShape shape = left_looking(A);
        kernel < 0 && left == 0 && shape.width > 0) {
      streams_.share(A.count, [&](Queue& queue, Index first, Index count) {
        const Batch<T> share = A.slice(first, count);
        factor_left_looking(queue, shape, Deal::of_all(share), share, pivoting.from_matrix(first));
      });
      if (!shape.permutes) {
        permute(A, pivoting.pivots, shape.width, A.cols);
      }
      return;
    }
    if (kernel < 0 && (A.cols > streamed_width || variant(A.sub(0, 0, A.rows, 1), table_) >= 0)) {
      const auto half = std::bit_floor(static_cast<std::uint64_t>(A.cols - 1));
      sweep(A, lesser(A.rows, A.cols), static_cast<Index>(half), left, pivoting);
      return;
    }
    streams_.share(A.count, [&](Queue& queue, Index first, Index count) {
      if (kernel < 0) {
        factor_streamed(queue, A.slice(first, count), left, pivoting.from_matrix(first));
      } else {
        factor_panel(queue, kernel, A.slice(first, count), left, pivoting.from_matrix(first));
      }
    });
  }

  void update(Batch<T> panel, Pivots pivots, Batch<T> C) {
    if (C.cols == 0) {
      return;
    }
    const bool by_strips = goes_by_strips(panel, C);
    const UpdateShape shape = update_shape(panel, C);
    streams_.share(C.count, [&](Queue& queue, Index first, Index count) {
      const Batch<T> L = panel.slice(first, count);
      if (by_strips) {
        apply_panel_by_strips(queue, L, pivots.from_matrix(first), C.slice(first, count));
      } else {
        apply_panel(queue, shape, L, pivots.from_matrix(first), C.slice(first, count));
      }
    });
  }

  [[nodiscard]] bool goes_by_strips(const Batch<T>& panel, const Batch<T>& C) const {
    const DeviceLimits& device = queue_.limits();
    const Index blocks = C.count * (C.cols / strip_update_columns);
    return has_room_for_strips(device) && C.rows <= strip_update_rows && is_deep<T>(panel.cols) &&
           C.rows * Index{sizeof(T)} >= table_.strip_bytes &&
           blocks >= Index{table_.strips_from} * device.multiprocessors;
  }

  [[nodiscard]] UpdateShape update_shape(const Batch<T>& panel, const Batch<T>& C) const {
    const Index column_bytes = C.rows * Index{sizeof(T)};
    const bool roomy =
        column_bytes < table_.tall_bytes && 64 * panel.cols * Index{sizeof(T)} <= table_.u_bytes;
    const int columns = roomy ? 64 : 32;
    const Index blocks = C.count * ceil_div<Index>(C.cols, columns);
    const Index wanted = Index{table_.blocks_to_fill} * queue_.limits().multiprocessors;
    const Index slabs = blocks >= wanted || C.rows < table_.min_sliced_rows
                            ? 1
                            : lesser(ceil_div(2 * wanted, blocks), C.rows / table_.min_slab_rows);
    return {columns, static_cast<int>(slabs)};
  }

  [[nodiscard]] bool on_chip(const Batch<T>& A) const {
    return goes_on_chip(queue_.limits(), table_, A);
  }

  [[nodiscard]] LeftLookingShape left_looking(const Batch<T>& A) const {
    return left_looking_shape(queue_.limits(), table_, A);
  }
  [[nodiscard]] bool at_once(const Batch<T>& A) const {
    return variant(A, table_) >= 0 || on_chip(A) || left_looking(A).width > 0;
  }

  Queue& queue_;
  const tuning::GetrfTable& table_;
  Streams streams_;
};

/// For the log.
template <Scalar T>
std::string path(const DeviceLimits& device, const Batch<T>& A, const tuning::GetrfTable& table) {
  if (const int kernel = variant(A, table); kernel >= 0) {
    return "in registers, kernel " + std::to_string(kernel);
  }
  if (goes_on_chip(device, table, A)) {
    return "on chip";
  }
  if (const LeftLookingShape shape = left_looking_shape(device, table, A); shape.width > 0) {
    return "left-looking by " + std::to_string(shape.width) + ", warps " +
           std::to_string(shape.warps) + (shape.looks_ahead ? ", with look-ahead" : "");
  }
  const bool eager = lesser(A.rows, A.cols) <= table.eager_order;
  return "blocked by " +
         std::to_string(lesser(eager ? table.narrow : table.wide, update_depth<T>)) + ", streams " +
         std::to_string(greater<Index>(streams_for(A, table), 1));
}

}  // namespace

template <Scalar T>
void getrf(Queue& queue, Batch<T> A, Pivoting<T> pivoting) {
  const tuning::Advice advice(queue, tuning::Routine::getrf_batched, A, !A.varies());
  const auto table = tuning::amended<T>(tuning::default_getrf_table, advice.choice());
  advice.log([&] { return path(queue.limits(), A, table); });
  getrf(queue, A, pivoting, table);
}

template <Scalar T>
void getrf(Queue& queue, Batch<T> A, Pivoting<T> pivoting, const tuning::GetrfTable& table) {
  if (A.rows == 0 || A.cols == 0 || A.count == 0) {
    clear_info(queue, pivoting.info, A.count);
  } else if (!queue.runs_kernels()) {
    for_each_on_host(A.count,
                     [&](Index b) { factor_on_host(on_host(A[b]), pivoting.from_matrix(b)); });
  } else {
    Factorization<T>(queue, streams_for(A, table), table).run(A, pivoting);
  }
}

template <Scalar T>
void getrf(Queue& queue, Survey& survey, T* const* A, Pivoting<T> pivoting,
           const tuning::GetrfTable& table) {
  const bool fits = fits_on_chip<T>(queue.limits(), table, survey.most_rows(), survey.most_cols());
  tuning::Advice(queue, tuning::Routine::getrf_batched, survey.whole(A), false).log([&] {
    return fits ? "on chip" : "in groups";
  });
  if (fits) {
    getrf(queue, survey.whole(A), pivoting, table);
    return;
  }
  // The matrices of a group are too alike to be worth dividing again.
  tuning::GetrfTable for_groups = table;
  for_groups.classes_from = survey.whole(A).count;
  survey.for_each_group(
      A, pivoting.info, pivoting.pivots.arrays, pivoting.tolerance_of, [&](const auto& part) {
        getrf<T>(part.queue, part.A,
                 {{part.vectors}, part.info, pivoting.replaces, pivoting.tolerance, part.values},
                 for_groups);
      });
}

#define TEPHRA_INSTANTIATE(T)                                                    \
  template void getrf(Queue&, Batch<T>, Pivoting<T>);                            \
  template void getrf(Queue&, Batch<T>, Pivoting<T>, const tuning::GetrfTable&); \
  template void getrf(Queue&, Survey&, T* const*, Pivoting<T>, const tuning::GetrfTable&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
