// A batch of matrices in host memory.
#pragma once

#include <memory>
#include <vector>

#include "control/core/index.hpp"
#include "testing/frame/untyped.hpp"

namespace tephra::testing {

/// `count` column-major matrices, with `guard` elements before, between and after them.
struct BatchLayout {
  Index rows;
  Index cols;
  Index ld;
  Index count;
  Index guard = 0;

  /// The layout whose leading dimension is the least positive multiple of `align` that serves.
  static BatchLayout aligned(Index rows, Index cols, Index count, Index align) {
    return {rows, cols, round_up(greater<Index>(rows, 1), align), count};
  }

  [[nodiscard]] Index stride() const { return ld * cols + guard; }

  /// Where matrix b begins. For b = count, that is the length of the whole.
  [[nodiscard]] Index offset(Index b) const { return guard + b * stride(); }

  /// The part of a column that is kept. Padding beyond it is never touched, so that a leading
  /// dimension of millions costs the host only addresses.
  [[nodiscard]] Index kept_rows() const { return lesser<Index>(ld, rows + 4096); }
};

/// Born with NaN in every element, or -1 in an integer. The NaN is a signalling one, so that even
/// adding zero to it shows.
class HostBatch {
 public:
  struct Run {
    Index first;
    Index bytes;
  };

  /// Throws std::length_error if a dimension is beyond magma_int_t, or if the batch would take over
  /// a quarter of the machine's memory: a trial holds four copies.
  HostBatch(Type type, BatchLayout layout);
  HostBatch(const HostBatch& source);
  HostBatch(HostBatch&&) = default;
  HostBatch& operator=(const HostBatch&) = delete;
  HostBatch& operator=(HostBatch&&) = default;
  ~HostBatch() = default;

  [[nodiscard]] AnyMatrix operator[](Index b) const;

  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] const BatchLayout& layout() const { return layout_; }
  [[nodiscard]] char* data() const { return bytes_.get() + skew(); }
  [[nodiscard]] Index bytes() const { return layout_.offset(layout_.count) * size_of(type_); }

  /// The bytes that are kept.
  [[nodiscard]] std::vector<Run> runs() const;

  /// `source` has the same type and layout.
  void copy_from(const HostBatch& source) const;

 private:
  /// An odd guard also leaves double complex elements aligned only as their parts are, as Fortran
  /// may. Not single: OpenBLAS's SSE caxpy would then add zero to the guard itself.
  [[nodiscard]] Index skew() const {
    return type_ == Type::z && layout_.guard % 2 == 1 ? size_of(type_) / 2 : 0;
  }

  Type type_;
  BatchLayout layout_;
  std::unique_ptr<char[]> bytes_;
};

/// Gives `count` elements the value that those of a HostBatch are born with.
void poison(Type type, Address first, Index count);

}  // namespace tephra::testing
