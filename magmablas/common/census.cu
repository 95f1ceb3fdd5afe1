// A block tallies its matrices in shared memory first: atomic operations on the few words of the
// census itself would take turns across the whole device.
#include "magmablas/common/census.hpp"

#include <cstdint>

#include "magmablas/auxiliary/for_each.hpp"
#include "magmablas/simt/atomic.hpp"

namespace tephra {
namespace {

TEPHRA_HOST_DEVICE int size_class(Info size) {
  const int last = greater(static_cast<int>(size), 1) - 1;
  int index = lesser(last, 127) / 16;
  for (int rest = last / 128; rest > 0; rest /= 2) {
    ++index;
  }
  return lesser(index, size_classes - 1);
}

TEPHRA_HOST_DEVICE int shape_class(const Shapes& shapes, Index b) {
  return shape_classes - 1 - size_class(shapes.rows[b]) * size_classes - size_class(shapes.cols[b]);
}

TEPHRA_HOST_DEVICE void merge(Census::Class& all, Census::Class part) {
  simt::atomic_add(all.count, part.count);
  simt::atomic_raise(all.rows, part.rows);
  simt::atomic_raise(all.cols, part.cols);
}

TEPHRA_HOST_DEVICE void enter(const Shapes& shapes, Index b, Census::Class* classes) {
  merge(classes[shape_class(shapes, b)],
        {1, static_cast<int>(shapes.rows[b]), static_cast<int>(shapes.cols[b])});
}

/// Each thread answers for a matrix and for a class.
struct ClassKernel {
  static constexpr int max_threads = shape_classes;
  static constexpr int min_blocks = 1;

  Shapes shapes;
  Census* census;

  [[nodiscard]] simt::Grid grid(std::size_t bytes_a_class) const {
    return {ceil_div<Index>(shapes.count, max_threads), max_threads, shape_classes * bytes_a_class};
  }
  TEPHRA_DEVICE static Index matrix() {
    return Index{simt::block_index()} * max_threads + simt::thread_index();
  }
};

struct CensusKernel : ClassKernel {
  TEPHRA_DEVICE void operator()() const {
    Census::Class* const tally = &simt::shared<Census::Class>();
    const int c = simt::thread_index();
    tally[c] = {};
    simt::sync_block();
    if (matrix() < shapes.count) {
      enter(shapes, matrix(), tally);
    }
    simt::sync_block();
    if (tally[c].count > 0) {
      merge(census->classes[c], tally[c]);
    }
  }
};

struct SortKernel : ClassKernel {
  Sorting sorting;

  TEPHRA_DEVICE void operator()() const {
    int* const tally = &simt::shared<int>();
    const Index b = matrix();
    const int c = simt::thread_index();
    const int own = b < shapes.count ? shape_class(shapes, b) : -1;
    tally[c] = 0;
    simt::sync_block();
    const int rank = own < 0 ? 0 : simt::atomic_add(tally[own], 1);
    simt::sync_block();
    // The block takes the last places that are free in the class.
    if (const int size = tally[c]; size > 0) {
      tally[c] = sorting.starts[c] + simt::atomic_add(census->classes[c].count, -size) - size;
    }
    simt::sync_block();
    if (own >= 0) {
      carry(b, tally[own] + rank);
    }
  }

  TEPHRA_DEVICE void carry(Index b, int place) const {
    sorting.origins[place] = static_cast<int>(b);
    TEPHRA_UNROLL
    for (const auto& [from, to, bytes] : sorting.arrays) {
      if (from != nullptr && bytes == 4) {
        static_cast<std::uint32_t*>(to)[place] = static_cast<const std::uint32_t*>(from)[b];
      } else if (from != nullptr) {
        static_cast<std::uint64_t*>(to)[place] = static_cast<const std::uint64_t*>(from)[b];
      }
    }
  }
};

struct Unsort {
  const Info* sorted;
  const int* origins;
  Info* info;

  TEPHRA_DEVICE void operator()(Index i) const { info[origins[i]] = sorted[i]; }
};

}  // namespace

void take_census(Queue& queue, Shapes shapes, Census* census) {
  if (queue.runs_kernels()) {
    const CensusKernel kernel{{shapes, census}};
    simt::launch(queue, kernel.grid(sizeof(Census::Class)), kernel);
    return;
  }
  for (Index b = 0; b < shapes.count; ++b) {
    enter(shapes, b, census->classes);
  }
}

void sort_by_class(Queue& queue, Shapes shapes, Census* census, const Sorting& sorting) {
  const SortKernel kernel{{shapes, census}, sorting};
  simt::launch(queue, kernel.grid(sizeof(int)), kernel);
}

void unsort(Queue& queue, const Info* sorted, const int* origins, Info* info, Index count) {
  for_each(queue, count, Unsort{sorted, origins, info});
}

}  // namespace tephra
