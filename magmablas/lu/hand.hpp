// How the blocks of a launch find their matrices, if it takes only one class of sizes.
#pragma once

#include "magmablas/lu/resident.hpp"
#include "magmablas/simt/ballot.hpp"

namespace tephra::lu {

/// The matrices that are dealt to one block. Every warp works them out for itself.
class Hand {
 public:
  template <Scalar T>
  TEPHRA_DEVICE Hand(const Deal& deal, const Batch<T>& batch, int block)
      : crew_(block), left_(block < deal.crews ? 1 : 0) {
    if (deal.takes_all) {
      return;
    }
    crew_ = block % deal.crews;
    const Index b = crew_ + Index{simt::lane_index()} * deal.crews;
    const Matrix<T> A = batch[b < batch.count ? b : crew_];
    const Index bytes = resident_bytes<T>(A.rows, A.cols);
    const bool due = b < batch.count && bytes > deal.above && bytes <= deal.bytes;
    const int before = simt::count(simt::ballot(due) & ((1U << simt::lane_index()) - 1));
    left_ = simt::ballot(due && before % deal.crew_size == block / deal.crews);
  }

  [[nodiscard]] TEPHRA_DEVICE bool empty() const { return left_ == 0; }

  /// Removes a matrix, and returns its index in the batch.
  TEPHRA_DEVICE Index take(const Deal& deal) {
    const int lane = simt::count(~left_ & (left_ - 1));
    left_ &= left_ - 1;
    return crew_ + Index{lane} * deal.crews;
  }

 private:
  int crew_;
  unsigned left_;  ///< A bit for each of the crew's matrices.
};

}  // namespace tephra::lu
