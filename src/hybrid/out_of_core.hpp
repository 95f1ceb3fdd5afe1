// Factoring a host matrix that may be larger than the device's memory.
#pragma once

#include <cstddef>

#include "control/core/error.hpp"
#include "src/hybrid/sweep.hpp"

namespace tephra::hybrid {

/// Takes a host matrix through the device a slab of whole columns at a time, left to right. A
/// matrix that fits is one slab. Earlier panels pass through a second buffer to update each slab.
template <class T>
class Slabs {
 public:
  /// For an m by n matrix in panels of `nb`, leaving `reserve` bytes of the budget to the caller.
  /// If there is no room for a slab and a panel, `nb` shrinks.
  Slabs(Queue& queue, Index m, Index n, Index nb, std::size_t reserve)
      : shape_(shape_for(m, n, nb, reserve)),
        slab_(queue, m, shape_.width),
        panel_(queue, shape_.width < n ? m : 0, shape_.nb) {}

  /// The columns of each slab but the last. If there are several, this is a multiple of nb().
  [[nodiscard]] Index width() const { return shape_.width; }
  [[nodiscard]] Index nb() const { return shape_.nb; }

  [[nodiscard]] Matrix<T> slab() const { return *slab_; }
  [[nodiscard]] Matrix<T> panel() const { return *panel_; }

 private:
  struct Shape {
    Index width;
    Index nb;
  };

  static Shape shape_for(Index m, Index n, Index nb, std::size_t reserve) {
    const std::size_t budget = device_budget();
    const auto room = static_cast<Index>((budget - lesser(budget, reserve)) /
                                         greater<std::size_t>(Temporary<T>::bytes(m, 1), 1));
    if (room >= n) {
      return {n, nb};
    }
    if (room < 2) {
      throw Error(ErrorCode::device_allocation, "there is no room for two columns of the matrix");
    }
    nb = lesser(nb, room / 2);
    return {(room - nb) / nb * nb, nb};
  }

  Shape shape_;
  Temporary<T> slab_;
  Temporary<T> panel_;
};

}  // namespace tephra::hybrid
