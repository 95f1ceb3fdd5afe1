// A batch of matrices in host memory.
#pragma once

#include <cstddef>
#include <cstring>
#include <vector>

#include "control/core/index.hpp"
#include "control/core/view.hpp"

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

/// The elements in the layout. Throws std::length_error if a dimension is beyond magma_int_t, or
/// if the batch would take over a quarter of the machine's memory: a trial holds four copies.
Index affordable_elements(BatchLayout layout, std::size_t element_bytes);

/// Born with every bit set, so that padding and what nobody wrote are NaN, or -1 in an integer.
template <class T>
class HostBatch {
 public:
  explicit HostBatch(BatchLayout layout)
      : layout_(layout), elements_(affordable_elements(layout, sizeof(T))) {
    if (!elements_.empty()) {
      std::memset(static_cast<void*>(data()), 0xFF, bytes());
    }
  }

  HostMatrix<T> operator[](Index b) {
    return {data() + b * layout_.stride(), layout_.rows, layout_.cols, layout_.ld};
  }
  HostMatrix<const T> operator[](Index b) const {
    return {data() + b * layout_.stride(), layout_.rows, layout_.cols, layout_.ld};
  }

  [[nodiscard]] const BatchLayout& layout() const { return layout_; }
  [[nodiscard]] T* data() { return elements_.data(); }
  [[nodiscard]] const T* data() const { return elements_.data(); }
  [[nodiscard]] Index bytes() const { return std::ssize(elements_) * Index{sizeof(T)}; }

 private:
  BatchLayout layout_;
  std::vector<T> elements_;
};

}  // namespace tephra::testing
