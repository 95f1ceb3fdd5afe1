// The caller waits for this, so it is one launch with nothing before or after: each block writes
// the extent of its share straight to the host.
#include "magmablas/common/extent.hpp"

#include <span>

#include "control/runtime/pinned_scratch.hpp"
#include "magmablas/simt/maximum.hpp"

namespace tephra {
namespace {

TEPHRA_HOST_DEVICE Extent extent_at(const Shapes& shapes, Index b) {
  const Info m = shapes.rows[b];
  const Info n = shapes.cols[b];
  const auto rows = static_cast<int>(m);
  const auto cols = static_cast<int>(n);
  const bool short_ld = shapes.ld != nullptr && shapes.ld[b] < greater<Info>(m, 0);
  return {rows, cols, m < 0, n < 0, short_ld, rows != m || cols != n};
}

TEPHRA_HOST_DEVICE Extent join(const Extent& a, const Extent& b) {
  return {greater(a.rows, b.rows),
          greater(a.cols, b.cols),
          a.negative_rows || b.negative_rows,
          a.negative_cols || b.negative_cols,
          a.short_ld || b.short_ld,
          a.too_large || b.too_large};
}

struct ExtentKernel {
  static constexpr int warps = 16;
  static constexpr int max_threads = warps * simt::warp_size;
  static constexpr int min_blocks = 1;

  Shapes shapes;
  Index blocks;
  Extent* parts;

  TEPHRA_DEVICE void operator()() const {
    Extent own{};
    for (Index b = Index{simt::block_index()} * max_threads + simt::thread_index();
         b < shapes.count; b += blocks * max_threads) {
      own = join(own, extent_at(shapes, b));
    }
    auto& of_warp = simt::shared<Extent[warps]>();
    own = over_warp(own);
    if (simt::lane_index() == 0) {
      of_warp[simt::warp_index()] = own;
    }
    simt::sync_block();
    own = over_warp(of_warp[simt::lane_index() % warps]);
    if (simt::thread_index() == 0) {
      parts[simt::block_index()] = own;
    }
  }

  TEPHRA_DEVICE static Extent over_warp(const Extent& own) {
    return {static_cast<int>(simt::maximum<simt::warp_size>(own.rows)),
            static_cast<int>(simt::maximum<simt::warp_size>(own.cols)),
            simt::any(own.negative_rows),
            simt::any(own.negative_cols),
            simt::any(own.short_ld),
            simt::any(own.too_large)};
  }
};

}  // namespace

Extent extent_of(Queue& queue, Shapes shapes) {
  Extent all{};
  if (!queue.runs_kernels() || shapes.count == 0) {
    for (Index b = 0; b < shapes.count; ++b) {
      all = join(all, extent_at(shapes, b));
    }
    return all;
  }
  constexpr Index most_blocks = 256;
  const Index blocks =
      lesser(ceil_div<Index>(shapes.count, ExtentKernel::max_threads), most_blocks);
  const PinnedScratch pinned(queue, blocks * sizeof(Extent));
  const std::span parts(static_cast<Extent*>(pinned.data()), blocks);
  simt::launch(queue, {blocks, ExtentKernel::max_threads, ExtentKernel::warps * sizeof(Extent)},
               ExtentKernel{shapes, blocks, parts.data()});
  queue.sync();
  for (const Extent& part : parts) {
    all = join(all, part);
  }
  return all;
}

}  // namespace tephra
