// A batch of matrices in host memory.
#pragma once

#include <vector>

#include "control/core/index.hpp"
#include "testing/frame/untyped.hpp"

namespace tephra::testing {

/// `count` column-major matrices, one after another.
struct BatchLayout {
  Index rows;
  Index cols;
  Index ld;
  Index count;

  /// The layout whose leading dimension is the least positive multiple of `align` that serves.
  static BatchLayout aligned(Index rows, Index cols, Index count, Index align) {
    return {rows, cols, round_up(greater<Index>(rows, 1), align), count};
  }

  [[nodiscard]] Index stride() const { return ld * cols; }
};

/// Born with every bit set, so that padding and what nobody wrote are NaN, or -1 in an integer.
class HostBatch {
 public:
  /// Throws std::length_error if a dimension is beyond magma_int_t, or if the batch would take over
  /// a quarter of the machine's memory: a trial holds four copies.
  HostBatch(Type type, BatchLayout layout);

  [[nodiscard]] AnyMatrix operator[](Index b) const;

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] const BatchLayout& layout() const { return layout_; }
  [[nodiscard]] char* data() const { return bytes_.data(); }
  [[nodiscard]] Index bytes() const { return std::ssize(bytes_); }

 private:
  Type type_;
  BatchLayout layout_;
  mutable std::vector<char> bytes_;  ///< An AnyMatrix does not tell constant elements from others.
};

}  // namespace tephra::testing
