#include "testing/frame/qr_check.hpp"

#include <cmath>
#include <limits>

#include "testing/frame/lapack.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {

template <Scalar T>
QrErrors qr_errors(HostMatrix<const T> A, HostMatrix<const T> factors, const T* tau) {
  using W = Wide<T>;
  const Index k = lesser(A.rows, A.cols);
  if (k == 0) {
    return {0, 0};
  }

  // LAPACK and BLAS skip products with zero, and a NaN could hide in one.
  const HostMatrix<const T> tau_column{tau, k, 1, k};
  if (!all_finite(A) || !all_finite(factors) || !all_finite(tau_column)) {
    return {not_a_number, not_a_number};
  }

  Dense<W> Q = widened(factors.sub(0, 0, A.rows, k), 0);
  lapack::ungqr(Q.view(), widened(tau_column, 0).view().data);

  // A and R scale together, and Q does not depend on their scale.
  const int exponent = normalizing_exponent(A);
  Dense<W> R(k, A.cols);
  for_each(R.view(), [&](W& r, Index i, Index j) {
    if (i <= j) {
      r = widen(factors(i, j), exponent);
    }
  });
  Dense<W> residual = widened(A, exponent);
  const double norm = frobenius_norm(residual.view());
  lapack::gemm<W>(-1, Op::none, Q.view(), Op::none, R.view(), 1, residual.view());

  Dense<W> defect(k, k);
  for (Index i = 0; i < k; ++i) {
    defect(i, i) = 1;
  }
  lapack::gemm<W>(-1, Op::adjoint, Q.view(), Op::none, Q.view(), 1, defect.view());

  const double orthogonality = frobenius_norm(defect.view());
  if (norm != 0) {
    return {frobenius_norm(residual.view()) / norm, orthogonality};
  }

  // There was nothing to scale by, so the squares of R may underflow: look at R itself.
  bool zero = true;
  for_each(R.view(), [&](W r, Index, Index) { zero = zero && r == W(0); });
  return {zero ? 0 : std::numeric_limits<double>::infinity(), orthogonality};
}

QrErrors qr_bounds(Index m, Index n, double epsilon, double tol) {
  const auto longer = static_cast<double>(greater<Index>(greater(m, n), 1));
  const double residual = tol * epsilon * (1 + std::log2(longer));
  return {residual, residual * std::sqrt(static_cast<double>(lesser(m, n)))};
}

#define INSTANTIATE(T) \
  template QrErrors qr_errors(HostMatrix<const T>, HostMatrix<const T>, const T*);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
