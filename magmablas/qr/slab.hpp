// A block's share of the rows of a tall matrix.
#pragma once

namespace tephra::qr {

/// Rows [first, last) of a matrix. `first` is a multiple of every chunk's height.
struct Slab {
  static constexpr int granule = 32;

  int first;
  int last;
};

}  // namespace tephra::qr
