// Cuts a batch into equal parts, so that its workspace stays bounded. `need(count)` is the bytes
// that so many matrices take.
#pragma once

#include <cstddef>

#include "control/core/index.hpp"

namespace tephra {

/// The workspace for any part of `total` matrices. The last may be shorter, and yet the hungriest:
/// fewer matrices are cut into more slabs.
template <class Need>
std::size_t bytes_in_parts(Index total, Index size, Need need) {
  return total % size == 0 ? need(size) : greater(need(size), need(total % size));
}

struct Parts {
  Index size;
  std::size_t bytes;
};

/// Halves parts of `size` until they fit in `limit` bytes, or are single matrices.
template <class Need>
Parts parts_within(std::size_t limit, Index total, Index size, Need need) {
  for (;; size = ceil_div<Index>(size, 2)) {
    const std::size_t bytes = bytes_in_parts(total, size, need);
    if (bytes <= limit || size == 1) {
      return {size, bytes};
    }
  }
}

}  // namespace tephra
