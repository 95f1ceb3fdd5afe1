// What the batched eigensolver is given, and what it reports.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "magmablas/common/iteration.hpp"

namespace tephra::eigen {

/// A batch of Hermitian matrices, each given by a triangle, and where the results go.
template <Scalar T>
struct Problems {
  bool vectors;  ///< Whether eigenvectors replace A, which is otherwise only read.
  Uplo uplo;
  Batch<T> A;
  Batch<Real<T>> W;  ///< The eigenvalues, in ascending order.
  Info* info;

  [[nodiscard]] Problems slice(Index first, Index count) const {
    return {vectors, uplo, A.slice(first, count), W.slice(first, count), info + first};
  }
};

}  // namespace tephra::eigen
