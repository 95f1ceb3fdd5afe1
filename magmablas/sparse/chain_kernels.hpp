// The two kernels of a chain, and what other kernels need to take part in one.
#pragma once

#include <type_traits>

#include "magmablas/simt/reduce.hpp"
#include "magmablas/simt/simt.hpp"
#include "magmablas/sparse/chain.hpp"

namespace tephra::sparse {

TEPHRA_HOST_DEVICE bool has_stopped(const Progress* progress) {
  return progress != nullptr && progress->verdict != Verdict::none;
}

/// Whole warps, for `count` threads or `most`.
inline int threads_for(Index count, int most) {
  return static_cast<int>(lesser<Index>(most, round_up<Index>(count + (count == 0), 32)));
}

/// The launch bounds of kernels that leave sums. More blocks than this would spill registers.
template <Scalar T>
struct Bounds {
  static constexpr int max_threads = 256;
  static constexpr int min_blocks = is_complex<T> ? 4 : 6;
};

/// Shared memory in which a block adds up its threads' sums.
template <Scalar T>
struct BlockSums {
  Sums<T> of_warp[Bounds<T>::max_threads / simt::warp_size];

  /// All threads take part, and thread 0 gets the total.
  TEPHRA_DEVICE Sums<T> total(Sums<T> mine) {
    mine = {simt::sum<simt::warp_size>(mine.dot), simt::sum<simt::warp_size>(mine.squares)};
    if (simt::lane_index() == 0) {
      of_warp[simt::warp_index()] = mine;
    }
    simt::sync_block();
    if (simt::thread_index() == 0) {
      for (int warp = 1; warp < simt::block_size() / simt::warp_size; ++warp) {
        mine += of_warp[warp];
      }
    }
    return mine;
  }

  /// Makes the total this block's part.
  TEPHRA_DEVICE void leave(Sums<T> mine, Sums<T>* parts) {
    if (parts != nullptr) {
      mine = total(mine);
      if (simt::thread_index() == 0) {
        parts[simt::block_index()] = mine;
      }
    }
  }
};

/// A grid for `count` threads, or as many as the card holds at once. They then take several rows
/// each, which costs less than adding up the sums of more blocks.
template <Scalar T, class Kernel>
simt::Grid one_wave(const Queue& queue, Index count) {
  const DeviceLimits& card = queue.limits();
  const int threads = threads_for(count, Kernel::max_threads);
  const Index each = lesser(Kernel::min_blocks, card.max_threads_per_multiprocessor / threads);
  const Index most = lesser(greater<Index>(each, 1) * card.multiprocessors, Chain<T>::most_parts);
  return {greater<Index>(1, lesser(ceil_div<Index>(count, threads), most)), threads,
          sizeof(BlockSums<T>)};
}

template <class Pass>
inline constexpr bool has_sums = !std::is_void_v<std::invoke_result_t<Pass, Index>>;

/// The pass on every `stride`-th row from `first`.
template <Scalar T, class Pass>
TEPHRA_HOST_DEVICE Sums<T> run_rows(const Pass& pass, Index first, Index stride, Index count) {
  Sums<T> sums{};
#if defined(__CUDA_ARCH__)
  TEPHRA_NO_UNROLL  // No load could pass the stores of the row before it.
#endif
  for (Index i = first; i < count; i += stride) {
    if constexpr (has_sums<Pass>) {
      sums += pass(i);
    } else {
      pass(i);
    }
  }
  return sums;
}

template <Scalar T, class Pass>
struct PassKernel : Bounds<T> {
  Pass pass;
  Index count;
  Index stride;
  const Progress* progress;
  Sums<T>* parts;

  TEPHRA_DEVICE void operator()() const {
    if (has_stopped(progress)) {
      return;
    }
    const Index first = Index{simt::block_index()} * simt::block_size() + simt::thread_index();
    [[maybe_unused]] const Sums<T> sums = run_rows<T>(pass, first, stride, count);
    if constexpr (has_sums<Pass>) {
      simt::shared<BlockSums<T>>().leave(sums, parts);
    }
  }
};

template <Scalar T, class Step>
struct StepKernel {
  static constexpr int max_threads = Bounds<T>::max_threads;
  static constexpr int min_blocks = 1;

  Step step;
  Progress* progress;
  const Sums<T>* parts;
  Index part_count;

  TEPHRA_DEVICE void operator()() const {
    Sums<T> sums{};
    for (Index k = simt::thread_index(); k < part_count; k += simt::block_size()) {
      sums += parts[k];
    }
    sums = simt::shared<BlockSums<T>>().total(sums);
    if (simt::thread_index() == 0 && !has_stopped(progress)) {
      step(sums, *progress);
    }
  }
};

/// for_rows on the host back end.
template <Scalar T, class Pass>
void for_rows_on_host(Chain<T>& chain, Index count, const Pass& pass) {
  if (!has_stopped(chain.progress)) {
    const Sums<T> sums = run_rows<T>(pass, 0, 1, count);
    if (has_sums<Pass> && chain.parts != nullptr) {
      chain.parts[0] = sums;
    }
  }
  if constexpr (has_sums<Pass>) {
    chain.part_count = 1;
  }
}

template <Scalar T, class Pass>
void for_rows(Chain<T>& chain, Index count, const Pass& pass) {
  if (!chain.queue.runs_kernels()) {
    for_rows_on_host(chain, count, pass);
    return;
  }
  using Kernel = PassKernel<T, Pass>;
  const simt::Grid grid = one_wave<T, Kernel>(chain.queue, count);
  simt::launch(chain.queue, grid,
               Kernel{{}, pass, count, grid.blocks * grid.threads, chain.progress, chain.parts});
  if constexpr (has_sums<Pass>) {
    chain.part_count = grid.blocks;
  }
}

template <Scalar T, class Step>
void conclude(Chain<T>& chain, const Step& step) {
  if (chain.queue.runs_kernels()) {
    using Kernel = StepKernel<T, Step>;
    const int threads = threads_for(chain.part_count, Kernel::max_threads);
    simt::launch(chain.queue, {1, threads, sizeof(BlockSums<T>)},
                 Kernel{step, chain.progress, chain.parts, chain.part_count});
  } else if (!has_stopped(chain.progress)) {
    step(chain.parts[0], *chain.progress);
  }
}

}  // namespace tephra::sparse
