// Whether factors are right, by their product with one vector. That takes time in proportion to
// their size, and not to the work of finding them.
#pragma once

#include <vector>

#include "control/core/view.hpp"
#include "tools/magma_tune/routines.hpp"

namespace tephra::tuner {

/// What a routine has left on the host for one matrix. Each uses only some members.
template <Scalar T>
struct Factors {
  HostMatrix<T> A;  ///< The factors, the eigenvectors or U.
  const T* tau;
  const Info* pivots;
  const Real<T>* values;
  HostMatrix<T> V;
};

/// What one matrix does to that vector.
class Image {
 public:
  /// Of the Hermitian matrix with A's lower triangle, if the routine takes such.
  template <Scalar T>
  Image(Routine routine, HostMatrix<T> A);

  /// Whether the product of the factors does the same, to rounding.
  template <Scalar T>
  [[nodiscard]] bool matches(const Factors<T>& factors) const;

 private:
  Routine routine_;
  std::vector<Complex<double>> image_;
  double norm_ = 0;  ///< Frobenius's, of the matrix.
};

}  // namespace tephra::tuner
