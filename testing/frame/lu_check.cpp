#include "testing/frame/lu_check.hpp"

#include <cmath>
#include <utility>

#include "testing/frame/flops.hpp"
#include "testing/frame/fortran.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {
namespace {

template <Scalar T>
Dense<double> moduli(const Dense<T>& A) {
  Dense<double> copy(A.cview().rows, A.cview().cols);
  for_each(A.cview(), [&](T a, Index i, Index j) { copy(i, j) = std::sqrt(abs2(a)); });
  return copy;
}

}  // namespace

template <Scalar T>
double lu_residual(HostMatrix<const T> A, HostMatrix<const T> factors, const Info* pivots) {
  using W = Wide<T>;
  if (!all_finite(A) || !all_finite(factors)) {
    return not_a_number;
  }
  const Index k = lesser(A.rows, A.cols);
  const int exponent = normalizing_exponent(A);
  Dense<W> error = widened(A, exponent);
  for (Index i = 0; i < k && pivots != nullptr; ++i) {
    if (pivots[i] <= i || pivots[i] > A.rows) {
      return not_a_number;
    }
    for (Index j = 0; j < A.cols; ++j) {
      std::swap(error(i, j), error(pivots[i] - 1, j));
    }
  }

  Dense<W> L(A.rows, k);
  Dense<W> U(k, A.cols);
  for_each(factors, [&](T a, Index i, Index j) {
    (i > j ? L : U)(i, j) = widen(a, i > j ? 0 : exponent);
    if (i == j) {
      L(i, j) = W(1);
    }
  });
  lapack::gemm(W(-1), Op::none, L.view(), Op::none, U.view(), W(1), error.view());
  Dense<double> size(A.rows, A.cols);
  lapack::gemm(1.0, Op::none, moduli(L).view(), Op::none, moduli(U).view(), 0.0, size.view());
  return ratio(frobenius_norm(error.view()), frobenius_norm(size.view()));
}

template <Scalar T>
double largest_multiplier(HostMatrix<const T> factors) {
  double largest = 0;
  for_each(factors, [&](T a, Index i, Index j) {
    largest = greater<double>(largest, i > j ? std::abs(real(a)) + std::abs(imag(a)) : 0);
  });
  return all_finite(factors) ? largest : not_a_number;
}

template <Scalar T>
double solve_residual(Op op, HostMatrix<const T> A, HostMatrix<const T> X, HostMatrix<const T> B) {
  using W = Wide<T>;
  if (!all_finite(A) || !all_finite(X) || !all_finite(B)) {
    return not_a_number;
  }
  const int of_a = normalizing_exponent(A);
  const int of_x = normalizing_exponent(X);
  Dense<W> a = widened(A, of_a);
  Dense<W> x = widened(X, of_x);
  Dense<W> error = widened(B, of_a + of_x);
  lapack::gemm(W(-1), op, a.view(), Op::none, x.view(), W(1), error.view());
  return ratio(frobenius_norm(error.view()), frobenius_norm(a.view()) * frobenius_norm(x.view()));
}

template <Scalar T>
double inverse_residual(HostMatrix<const T> A, HostMatrix<const T> X) {
  Dense<T> identity(A.rows, A.rows);
  for (Index i = 0; i < A.rows; ++i) {
    identity(i, i) = T(1);
  }
  return solve_residual(Op::none, A, X, identity.cview());
}

template <Scalar T>
double getrf_flops(Index rows, Index cols) {
  const auto k = static_cast<double>(lesser(rows, cols));
  const auto longer = static_cast<double>(greater(rows, cols));
  const double leading = k * k * (longer - k / 3) / 2;
  return flops<T>(leading + k * (longer - k) / 2 + 2 * k / 3, leading - k * longer / 2 + k / 6);
}

FORTRAN(getrf, getrf)

template <Scalar T>
Info lapack::getrf(HostMatrix<T> A, Info* pivots) {
  return fortran::getrf.with_info(type_of<T>, A.rows, A.cols, A.data, fortran::ld(A), pivots);
}

#define INSTANTIATE(T)                                                                \
  template double lu_residual(HostMatrix<const T>, HostMatrix<const T>, const Info*); \
  template double largest_multiplier(HostMatrix<const T>);                            \
  template double solve_residual(Op, HostMatrix<const T>, HostMatrix<const T>,        \
                                 HostMatrix<const T>);                                \
  template double inverse_residual(HostMatrix<const T>, HostMatrix<const T>);         \
  template double getrf_flops<T>(Index, Index);                                       \
  template Info lapack::getrf(HostMatrix<T>, Info*);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
