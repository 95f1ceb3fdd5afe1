#include "magmablas/sparse/product.hpp"

#include "magmablas/simt/variant.hpp"
#include "magmablas/sparse/chain_kernels.hpp"

namespace tephra::sparse {
namespace {

/// `Lanes` neighbouring threads share a row, so that they read it in whole sectors.
template <Scalar T, int Lanes, class Column>
struct RowsKernel {
  // Short columns leave less in flight, and then latency binds. So such a kernel takes the
  // registers to issue all its loads at once, and reads where its next row is during this one.
  static constexpr bool is_short = std::is_same_v<Column, ShortColumn>;
  static constexpr bool looks_ahead = is_short || Lanes == 1;
  static constexpr int max_threads = Bounds<T>::max_threads;
  static constexpr int min_blocks = lesser(Bounds<T>::min_blocks, is_short&& Lanes > 1 ? 5 : 6);
  static constexpr int in_flight = Lanes == 1 && sizeof(T) < 16 ? 8 : 4;

  struct Extent {
    Position start;
    Position end;
  };

  Rows<T> A;
  const Column* columns;
  Product<T> product;
  Index stride;
  const Progress* progress;
  Sums<T>* parts;

  TEPHRA_DEVICE void operator()() const {
    if (has_stopped(progress)) {
      return;
    }
    const auto thread = static_cast<unsigned>(simt::thread_index());
    const unsigned lane = thread % Lanes;
    const auto extent_of = [&](Index i) {
      return i < A.count ? Extent{A.starts[i], A.starts[i + 1]} : Extent{};
    };
    Index first = Index{simt::block_index()} * (simt::block_size() / Lanes);
    Extent next = looks_ahead ? extent_of(first + thread / Lanes) : Extent{};
    Sums<T> sums{};
    for (; first < A.count; first += stride) {
      const Index i = first + thread / Lanes;
      const Extent extent = looks_ahead ? next : extent_of(i);
      next = looks_ahead ? extent_of(i + stride) : next;
      const Index start = Index{extent.start} + lane;
      const auto span = static_cast<Position>(extent.end - start);
      T row = row_times<in_flight>(columns + start, A.values + start, span, Lanes, product.x, i);
      row = simt::sum<Lanes>(row);
      if (i < A.count && lane == 0) {
        sums += product.store(i, row);
      }
    }
    simt::shared<BlockSums<T>>().leave(sums, parts);
  }
};

template <int Lanes, Scalar T, class Column>
void launch(Chain<T>& chain, const Rows<T>& A, const Column* columns, const Product<T>& product) {
  using Kernel = RowsKernel<T, Lanes, Column>;
  const simt::Grid grid = one_wave<T, Kernel>(chain.queue, A.count * Lanes);
  const Index stride = grid.blocks * grid.threads / Lanes;
  simt::launch(chain.queue, grid, Kernel{A, columns, product, stride, chain.progress, chain.parts});
  chain.part_count = grid.blocks;
}

}  // namespace

template <Scalar T>
void multiply(Chain<T>& chain, const Rows<T>& A, const Product<T>& product, int variant) {
  if (!chain.queue.runs_kernels()) {
    for_rows_on_host(chain, A.count, RowProduct<T>{A, product});
    return;
  }
  simt::with_variant<std::size(lane_counts)>(variant, [&](auto which) {
    constexpr int lanes = lane_counts[which()];
    if (A.short_columns != nullptr) {
      launch<lanes>(chain, A, A.short_columns, product);
    } else {
      launch<lanes>(chain, A, A.columns, product);
    }
  });
}

#define TEPHRA_INSTANTIATE(T) \
  template void multiply(Chain<T>&, const Rows<T>&, const Product<T>&, int);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::sparse
