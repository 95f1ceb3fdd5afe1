// Applying Householder reflectors to one device matrix, a block at a time, by matrix products.
#pragma once

#include <cstddef>

#include "control/core/scalar.hpp"
#include "src/dense/oriented.hpp"
#include "src/hybrid/sweep.hpp"

namespace tephra::dense {

/// Calls `act(block)` for each block of `nb` of `count` reflectors, in the order in which they act
/// in op(Q) C.
template <class Act>
void for_each_factor(Op op, Index count, Index nb, Act act) {
  const Index blocks = ceil_div(count, nb);
  for (Index i = 0; i < blocks; ++i) {
    const Index first = (op == Op::none ? blocks - 1 - i : i) * nb;
    act(hybrid::Range{first, lesser(nb, count - first)});
  }
}

/// Holds two blocks of reflectors as I - V S V^H, where S is LAPACK's triangular T. One is formed
/// on a side queue while the other is applied on the main one. The constructor takes all memory.
///
/// Below, V holds reflectors as geqrf leaves them, Q is their product, and tau is on the device.
template <Scalar T>
class Reflectors {
 public:
  /// The most that will be asked. Without vectors, no memory is taken.
  struct Shape {
    Index order;    ///< The rows of V and C.
    Index count;    ///< The columns of V.
    Index vectors;  ///< The columns of C.
    Index nb;
  };

  Reflectors(Queue& queue, Shape shape);

  static std::size_t bytes(Shape shape);

  /// C = op(Q) C.
  void multiply(Op op, Oriented<T> V, const T* tau, Oriented<T> C);

  /// The same, for a V whose panels pass through `staging`.
  void multiply(Op op, HostMatrix<T> V, Matrix<T> staging, const T* tau, Oriented<T> C);

  /// Overwrites A, whose first `count` columns are V, with the leading columns of Q.
  void expand(Matrix<T> A, const T* tau, Index count);

  /// The steps of a hybrid::sweep. load() forms a block from its panel of V, on side(), and apply()
  /// multiplies those rows of C that the panel has.
  Queue& side() { return side_.queue(); }
  void load(hybrid::Range block, Oriented<T> panel, const T* tau);
  void apply(hybrid::Range block, Op op, Oriented<T> C);

 private:
  static Shape fitted(Shape shape);

  /// Calls `use(block)` once each block has been loaded from `panel_of(block)`.
  template <class PanelOf, class Use>
  void for_each_block(Op op, Index count, const T* tau, PanelOf panel_of, Use use);

  /// The first column of a block's V and S.
  [[nodiscard]] Index place(hybrid::Range block) const { return block.first % (2 * shape_.nb); }

  Queue& queue_;
  Shape shape_;
  hybrid::Temporary<T> V_;
  hybrid::Temporary<T> S_;
  hybrid::Temporary<T> gram_;
  hybrid::Temporary<T> products_;
  SideQueue side_;
};

}  // namespace tephra::dense
