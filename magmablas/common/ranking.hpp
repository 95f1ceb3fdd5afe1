// Deals the matrices of a variable-size batch out to blocks from the tallest down, with no launch
// or workspace to sort them. The batch is divided into fair samples. The first blocks each find the
// tallest of a sample, the next the second tallest, and so on.
#pragma once

#include <bit>

#include "magmablas/simt/ballot.hpp"

namespace tephra {

class Ranking {
 public:
  /// The tallest `mixed` percent go from both ends by turns, so that the largest matrices do not
  /// all want room in the cache at once.
  template <class T>
  Ranking(const Batch<T>& A, int mixed, int group = 1)
      : samples_(A.rows_of == nullptr ? 0 : narrow<int>(ceil_div<Index>(A.count, runs * run))),
        bits_(std::bit_width(
            static_cast<unsigned>((lesser(A.rows + 1, tallest) + 1) * runs * run - 1))),
        group_(group),
        blocks_(ceil_div<Index>(
            samples_ <= 1 ? A.count : round_up<Index>(A.count, Index{samples_} * run), group)),
        mixed_(static_cast<int>(blocks_ / greater(samples_, 1) * mixed / 100)) {}

  [[nodiscard]] Index blocks() const { return blocks_; }

  /// This block's matrix, which may lie past the last. Whole warps take part.
  template <class T>
  [[nodiscard]] TEPHRA_DEVICE Index matrix(const Batch<T>& A, int own = 0) const {
    if (samples_ == 0) {
      return Index{simt::block_index()} * group_ + own;
    }
    const auto member = [&](int place) {
      return (simt::block_index() % samples_ + Index{place / run} * samples_) * run + place % run;
    };
    int keys[runs];
    TEPHRA_UNROLL
    for (int r = 0; r < runs; ++r) {
      const int place = r * run + simt::lane_index();
      const Index rows = member(place) < A.count ? A[member(place)].rows + 1 : 0;
      keys[r] = static_cast<int>(lesser(rows, tallest)) * runs * run + place;
    }
    const int turn = simt::block_index() / samples_ * group_ + own;
    const int rank = turn >= mixed_ ? turn : turn % 2 == 0 ? turn / 2 : mixed_ - 1 - turn / 2;
    // The key of a rank is the largest number that more keys than that reach.
    int key = 0;
    TEPHRA_NO_UNROLL
    for (int bit = 1 << (bits_ - 1); bit > 0; bit /= 2) {
      int reach = 0;
      TEPHRA_UNROLL
      for (const int held : keys) {
        reach += held >= key + bit ? 1 : 0;
      }
      key += simt::total(reach) > rank ? bit : 0;
    }
    return member(key % (runs * run));
  }

 private:
  /// A sample is so many runs of neighbours.
  static constexpr int runs = 8;
  static constexpr int run = simt::warp_size;
  static constexpr Index tallest = 1 << 16;  ///< Taller matrices count as equal.

  int samples_;  ///< 0 to take the batch in order.
  int bits_;     ///< Of a key.
  int group_;
  Index blocks_;
  int mixed_;  ///< In ranks.
};

}  // namespace tephra
