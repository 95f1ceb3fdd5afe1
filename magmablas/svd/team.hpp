// The lanes that rotate one pair of columns at a time.
//
// A window of 2 c columns has c teams. Each keeps one column in registers, rows across its lanes,
// and takes the other from a seat in shared memory. So a rotation costs one load and one store.
#pragma once

#include "magmablas/svd/jacobi.hpp"
#include "magmablas/svd/rotation.hpp"

namespace tephra::svd {

/// A lane's part of a column.
template <Scalar T, int Depth>
struct Part {
  static constexpr int length = simt::vector_length<T>;
  static constexpr int packs = Depth / length;
  using Pack = simt::Pack<T, length>;

  Pack pack[packs];

  TEPHRA_DEVICE T& operator[](int i) { return pack[i / length].at[i % length]; }

  /// From, or to, packs that lie `step` apart.
  TEPHRA_DEVICE void load(const Pack* from, int step = 1) {
    TEPHRA_UNROLL
    for (int p = 0; p < packs; ++p) {
      pack[p] = from[p * step];
    }
  }

  TEPHRA_DEVICE void store(Pack* to, int step = 1) const {
    TEPHRA_UNROLL
    for (int p = 0; p < packs; ++p) {
      to[p * step] = pack[p];
    }
  }
};

template <Scalar T, int Depth>
class Team {
 public:
  using Column = Part<T, Depth>;
  /// An odd number of packs puts neighbouring threads in different banks.
  using Seat = Column::Pack[Column::packs | 1];

  /// Team `index` of `count`. Shared memory starts with a Seat for each thread of the block.
  TEPHRA_DEVICE Team(int lanes, int index, int count, Limits<Real<T>> limits)
      : lanes_(lanes),
        index_(index),
        count_(count),
        limits_(limits),
        seats_(static_cast<Seat*>(simt::shared_memory()) + simt::thread_index() - index * lanes) {}

  /// The window's odd columns are held, and its even ones seated.
  Column held;
  Findings findings;

  [[nodiscard]] TEPHRA_DEVICE auto* seat() const { return seats_[index_ * lanes_]; }

  /// Rotates every pair in the window, as an odd-even sort would compare them. Neighbours change
  /// places each time, so the window ends reversed. All of the block give the same `teams`.
  TEPHRA_DEVICE void meet_all(int teams, bool takes_part) {
    const bool last = index_ == count_ - 1;
    TEPHRA_NO_UNROLL
    for (int step = 0; step < 2 * teams; ++step) {
      const int odd = step & 1;
      meet<true>(last && odd ? 0 : index_ + odd, takes_part && !(last && odd));
    }
  }

  /// Rotates every held column with every seated one. The window is the whole block.
  TEPHRA_DEVICE void meet_seated() {
    TEPHRA_NO_UNROLL
    for (int step = 0, other = index_; step < count_; ++step) {
      meet<false>(other, true);
      other = other == count_ - 1 ? 0 : other + 1;
    }
  }

  /// Those of the held column, as x, with another.
  [[nodiscard]] TEPHRA_DEVICE Gram<T> products(Column& seated) {
    Gram<T> gram;
    TEPHRA_UNROLL
    for (int i = 0; i < Depth; ++i) {
      gram.add(held[i], seated[i]);
    }
    gram.sum_over(lanes_);
    return gram;
  }

 private:
  template <bool Swaps>
  TEPHRA_DEVICE void meet(int other, bool takes_part) {
    auto* const place = seats_[other * lanes_];
    Column seated;
    seated.load(place);
    const Gram<T> gram = products(seated);
    if (takes_part) {
      const Rotation<T> rotation(gram, limits_, findings);
      TEPHRA_UNROLL
      for (int i = 0; i < Depth; ++i) {
        T x = held[i];
        T y = seated[i];
        rotation.apply(x, y);
        held[i] = Swaps ? y : x;
        seated[i] = Swaps ? x : y;
      }
      seated.store(place);
    }
    simt::sync_block();
  }

  int lanes_;
  int index_;
  int count_;
  Limits<Real<T>> limits_;
  Seat* seats_;  ///< This lane's, of the window's first team.
};

/// Calls `launch(std::integral_constant<int, depth>)`, for one of the depths from the `First` on.
template <Scalar T, std::size_t First = 0, class Launch>
void with_depth(int depth, Launch launch) {
  if constexpr (First == depths<T>.size()) {
    throw Error(ErrorCode::unexpected, "there is no such kernel variant");
  } else if (depth == depths<T>[First]) {
    launch(std::integral_constant<int, depths<T>[First]> {});
  } else {
    with_depth<T, First + 1>(depth, launch);
  }
}

}  // namespace tephra::svd
