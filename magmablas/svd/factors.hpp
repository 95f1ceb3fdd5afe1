// The results of a singular value decomposition.
#pragma once

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "magmablas/common/iteration.hpp"

namespace tephra::svd {

/// A = U diag(S) V^H. U and V have as many columns as S has rows, the lesser of A's sizes, or none
/// if they are not wanted.
template <Scalar T>
struct Factors {
  Batch<T> U;
  Batch<Real<T>> S;
  Batch<T> V;

  [[nodiscard]] Factors slice(Index first, Index count) const {
    return {U.slice(first, count), S.slice(first, count), V.slice(first, count)};
  }

  /// Those of A if it is tall or square, else those of its adjoint.
  [[nodiscard]] Factors of_tall(const Batch<T>& A) const {
    return A.rows < A.cols ? Factors{V, S, U} : *this;
  }
};

template <class T>
TEPHRA_HOST_DEVICE bool is_wanted(const Batch<T>& vectors) {
  return vectors.cols > 0;
}

}  // namespace tephra::svd
