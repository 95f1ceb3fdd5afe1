#include "testing/frame/cholesky_check.hpp"

#include <cmath>

#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {
namespace {

/// The lower triangle, or the adjoint of the upper.
template <Scalar T>
Dense<Wide<T>> lower_of(Uplo uplo, HostMatrix<const T> A) {
  Dense<Wide<T>> lower(A.rows, A.cols);
  for_each(lower.view(), [&](Wide<T>& element, Index i, Index j) {
    if (i >= j) {
      element = widen(uplo == Uplo::lower ? A(i, j) : conj(A(j, i)));
    }
  });
  return lower;
}

template <Scalar T>
Dense<Wide<T>> hermitian_of(Uplo uplo, HostMatrix<const T> A) {
  Dense<Wide<T>> whole = lower_of(uplo, A);
  for_each(whole.view(), [&](Wide<T>& element, Index i, Index j) {
    element = i > j ? element : i == j ? Wide<T>(real(element)) : conj(whole(j, i));
  });
  return whole;
}

}  // namespace

template <Scalar T>
double cholesky_residual(Uplo uplo, HostMatrix<const T> A, HostMatrix<const T> factor) {
  const auto whole = hermitian_of(uplo, A);
  if (!all_finite(whole.cview())) {
    return not_a_number;
  }
  const int half = normalizing_exponent(whole.cview()) / 2;
  auto difference = widened(whole.cview(), 2 * half);
  auto L = widened(lower_of(uplo, factor).cview(), half);
  const double norm = frobenius_norm(difference.view());
  lapack::gemm<Wide<T>>(-1, Op::none, L.view(), Op::adjoint, L.view(), 1, difference.view());
  return A.rows == 0 ? 0 : frobenius_norm(difference.view()) / norm;
}

template <Scalar T>
double hermitian_solve_residual(Uplo uplo, HostMatrix<const T> A, HostMatrix<const T> B,
                                HostMatrix<const T> X) {
  return solve_residual(Op::none, hermitian_of(uplo, A).cview(), widened(X, 0).cview(),
                        widened(B, 0).cview());
}

double cholesky_bound(Index n, double epsilon, double tol) {
  return tol * epsilon * (1 + std::log2(greater<Index>(n, 1)));
}

template <Scalar T>
double potrf_flops(Index n) {
  const auto x = static_cast<double>(n);
  return flops<T>(x * (x + 1) * (x + 2) / 6, x * (x * x - 1) / 6);
}

template <Scalar T>
double potrs_flops(Index n, Index nrhs) {
  const auto x = static_cast<double>(n);
  return static_cast<double>(nrhs) * flops<T>(x * (x + 1), x * (x - 1));
}

#define INSTANTIATE(T)                                                                     \
  template double cholesky_residual(Uplo, HostMatrix<const T>, HostMatrix<const T>);       \
  template double hermitian_solve_residual(Uplo, HostMatrix<const T>, HostMatrix<const T>, \
                                           HostMatrix<const T>);                           \
  template double potrf_flops<T>(Index);                                                   \
  template double potrs_flops<T>(Index, Index);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
