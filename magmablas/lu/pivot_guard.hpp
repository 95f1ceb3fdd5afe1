// Pivots that cannot simply be inverted.
#pragma once

#include "magmablas/common/divisor.hpp"
#include "magmablas/lu/pivoting.hpp"
#include "magmablas/lu/search.hpp"

namespace tephra::lu {

/// Watches the pivots of one panel.
template <Scalar T>
class PivotGuard {
 public:
  TEPHRA_DEVICE PivotGuard(const Pivoting<T>& pivoting, Index b)
      : tolerance_(pivoting.tolerance_for(b)),
        least_(greater(lead(tolerance_), lead(Invertible<T>::least))) {}

  /// It looks at leading bits alone, so it may also stop a pivot that is just within bounds.
  [[nodiscard]] TEPHRA_DEVICE bool passes(T pivot) const {
    return (lead(pivot) > least_) & (lead(pivot) < lead(Invertible<T>::most));
  }

  /// Deals with any pivot j, which it may replace. A zero divides as 1, as in LAPACK.
  TEPHRA_DEVICE Divisor<T> admit(const Pivoting<T>& pivoting, T& pivot, int j) {
    if (magnitude(pivot) < tolerance_) {
      pivot = T(real(pivot) < 0 ? -tolerance_ : tolerance_);
      ++found_;
    }
    if (pivot == T(0) && found_ == 0 && !pivoting.replaces) {
      found_ = pivoting.pivots.number(j);
    }
    return Divisor<T>::of(pivot == T(0) ? T(1) : pivot);
  }

  [[nodiscard]] TEPHRA_DEVICE Info found() const { return found_; }

 private:
  template <Scalar X>
  TEPHRA_DEVICE static unsigned lead(X x) {
    return Claim<X>::of(x, 0).word[0];
  }

  Real<T> tolerance_;
  unsigned least_;
  Info found_ = 0;
};

}  // namespace tephra::lu
