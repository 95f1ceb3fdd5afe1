// Work on each column of a batch by a few lanes, as many as suit its length.
#pragma once

#include "magmablas/auxiliary/for_each.hpp"

namespace tephra::svd {

/// One lane's share of column j of matrix b: rows first, first + step, ... below end.
struct Share {
  Index b;
  int j;
  unsigned first;
  unsigned step;
  unsigned end;

  /// Of a column that a whole warp has.
  TEPHRA_DEVICE static Share of_lane(Index rows) {
    return {0, 0, static_cast<unsigned>(simt::lane_index()), simt::warp_size,
            static_cast<unsigned>(rows)};
  }

  /// Calls `use(i, load(i))` for each row, with several loads under way at a time.
  template <class Load, class Use>
  TEPHRA_DEVICE void for_each_row(Load load, Use use) const {
    constexpr unsigned together = 4;
    TEPHRA_NO_UNROLL
    for (unsigned i = first; i < end; i += together * step) {
      decltype(load(0)) values[together] = {};
      TEPHRA_UNROLL
      for (unsigned k = 0; k < together; ++k) {
        if (i + k * step < end) {
          values[k] = load(i + k * step);
        }
      }
      TEPHRA_UNROLL
      for (unsigned k = 0; k < together; ++k) {
        if (i + k * step < end) {
          use(i + k * step, values[k]);
        }
      }
    }
  }
};

template <class Work>
struct Shares {
  static constexpr unsigned slab = 1024;  ///< The most rows for one group of lanes.

  Work work;
  unsigned rows;
  unsigned cols;
  unsigned slabs;
  int lane_bits;
  Index first_matrix;

  TEPHRA_DEVICE void operator()(Index thread) const {
    const auto group = static_cast<unsigned>(thread >> lane_bits);
    const unsigned column = slabs == 1 ? group : group / slabs;
    const unsigned top = (group - column * slabs) * slab;
    const unsigned lanes = 1U << lane_bits;
    work(Share{first_matrix + column / cols, static_cast<int>(column % cols),
               top + (static_cast<unsigned>(thread) & (lanes - 1)), lanes,
               lesser(top + slab, rows)});
  }
};

/// Calls `work(share)` for shares that cover each column of a batch of this shape once.
template <class T, class Work>
void for_each_column(Queue& queue, const Batch<T>& shape, Work work) {
  int lane_bits = 0;
  while (lane_bits < 5 && Index{8} << lane_bits <= shape.rows) {
    ++lane_bits;
  }
  const Index slabs = ceil_div<Index>(shape.rows, Shares<Work>::slab);
  const Index groups = slabs * shape.cols;
  // Groups are numbered in 32 bits, which divide quickly.
  for (const auto [first, count] : Blocks{shape.count, greater<Index>((1 << 30) / groups, 1)}) {
    for_each(
        queue, Index{narrow<int>(count * groups)} << lane_bits,
        Shares<Work>{work, static_cast<unsigned>(shape.rows), static_cast<unsigned>(shape.cols),
                     static_cast<unsigned>(slabs), lane_bits, first});
  }
}

}  // namespace tephra::svd
