// A matrix or its adjoint. LQ is the QR of the adjoint, and C Q is the adjoint of Q^H C^H, so
// with this view one algorithm serves rows and columns, left and right.
#pragma once

#include "control/core/options.hpp"
#include "control/core/view.hpp"

namespace tephra::dense {

/// Any `op` but `none` stands for the adjoint.
constexpr Op flipped(Op op) {
  return op == Op::none ? Op::adjoint : Op::none;
}

/// op(stored).
template <class T, Space Where = Space::device>
struct Oriented {
  Matrix<T, Where> stored;
  Op op = Op::none;

  [[nodiscard]] bool plain() const { return op == Op::none; }
  [[nodiscard]] Index rows() const { return plain() ? stored.rows : stored.cols; }
  [[nodiscard]] Index cols() const { return plain() ? stored.cols : stored.rows; }
  [[nodiscard]] Oriented adjoint() const { return {stored, flipped(op)}; }

  [[nodiscard]] Oriented sub(Index i, Index j, Index m, Index n) const {
    return {plain() ? stored.sub(i, j, m, n) : stored.sub(j, i, n, m), op};
  }

  [[nodiscard]] Oriented tail(Index i, Index j) const { return sub(i, j, rows() - i, cols() - j); }

  /// Those columns, from the diagonal down.
  [[nodiscard]] Oriented panel(Blocks::Block columns) const {
    return sub(columns.first, columns.first, rows() - columns.first, columns.size);
  }
};

}  // namespace tephra::dense
