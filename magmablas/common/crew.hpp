// The threads of a block or of a cluster, working on one long column.
#pragma once

#include "control/runtime/queue.hpp"
#include "magmablas/lu/search.hpp"
#include "magmablas/simt/simt.hpp"

namespace tephra {

/// A step that searches a column needs a barrier across all who hold a part of it. A cluster is the
/// most that can pass one without a launch.
struct Crew {
  static constexpr int max_threads = 512;
  static constexpr int max_blocks = 8;
  static constexpr int max_warps = max_blocks * max_threads / simt::warp_size;

  int block;
  int blocks;

  /// The launch of one crew for a column of `rows` rows.
  static simt::Grid grid(const Queue& queue, Index rows) {
    const Index blocks = lesser<Index>(ceil_div<Index>(rows, max_threads / 2),
                                       lesser(queue.limits().max_cluster_size, max_blocks));
    const auto threads = round_up<Index>(ceil_div(rows, blocks), simt::warp_size);
    return {blocks, static_cast<int>(lesser<Index>(threads, max_threads)), 0,
            static_cast<int>(blocks)};
  }

  [[nodiscard]] TEPHRA_DEVICE int rank() const {
    return block * simt::block_size() + simt::thread_index();
  }
  [[nodiscard]] TEPHRA_DEVICE int size() const { return blocks * simt::block_size(); }

  TEPHRA_DEVICE void sync() const {
    if (blocks == 1) {
      simt::sync_block();
    } else {
      simt::sync_cluster();
    }
  }

  /// Gives each thread the merger of every thread's Part, in a fixed order. `of_warp` is memory
  /// that all can reach. This takes a barrier, and another must pass before `of_warp` serves again.
  template <class Part>
  TEPHRA_DEVICE Part reduce(Part own, Part* of_warp) const {
    own = own.over_warp();
    if (simt::lane_index() == 0) {
      of_warp[rank() / simt::warp_size] = own;
    }
    sync();
    Part all{};
    TEPHRA_NO_UNROLL
    for (int warp = simt::lane_index(); warp < size() / simt::warp_size; warp += simt::warp_size) {
      all.merge(of_warp[warp]);
    }
    return all.over_warp();
  }
};

/// The Part that finds what BLAS's iamax finds.
template <Scalar T>
struct Largest {
  lu::Claim<T> claim;

  TEPHRA_DEVICE void add(T x, Index i) { claim.contest(lu::Claim<T>::of(x, static_cast<int>(i))); }
  TEPHRA_DEVICE void merge(const Largest& other) { claim.contest(other.claim); }
  [[nodiscard]] TEPHRA_DEVICE Largest over_warp() const {
    return {claim.template best<simt::warp_size>()};
  }
  [[nodiscard]] TEPHRA_DEVICE Index index() const { return claim.row(); }
};

}  // namespace tephra
