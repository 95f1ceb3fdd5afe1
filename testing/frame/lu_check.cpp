#include "testing/frame/lu_check.hpp"

#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include "control/core/error.hpp"
#include "testing/frame/dense.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/pick.hpp"

namespace tephra::testing {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <Scalar T>
Dense<Wide<T>> widened(HostMatrix<const T> A, int exponent) {
  Dense<Wide<T>> copy(A.rows, A.cols);
  for_each(A, [&](T a, Index i, Index j) { copy(i, j) = widen(a, exponent); });
  return copy;
}

template <Scalar T>
Dense<double> moduli(const Dense<T>& A) {
  Dense<double> copy(A.cview().rows, A.cview().cols);
  for_each(A.cview(), [&](T a, Index i, Index j) { copy(i, j) = std::sqrt(abs2(a)); });
  return copy;
}

double ratio(double error, double size) {
  return error == 0 ? 0 : error / size;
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

namespace lapack {

template <class T>
using Getrf = void(const Info* m, const Info* n, T* a, const Info* lda, Info* pivots, Info* info);
template <class T>
using Getrs = void(const char* trans, const Info* n, const Info* nrhs, const T* a, const Info* lda,
                   const Info* pivots, T* b, const Info* ldb, Info* info, std::size_t length);

extern "C" {
Getrf<float> sgetrf_;
Getrf<double> dgetrf_;
Getrf<Complex<float>> cgetrf_;
Getrf<Complex<double>> zgetrf_;
Getrs<float> sgetrs_;
Getrs<double> dgetrs_;
Getrs<Complex<float>> cgetrs_;
Getrs<Complex<double>> zgetrs_;
}

template <Scalar T>
Info getrf(HostMatrix<T> A, Info* pivots) {
  const Info m = narrow<Info>(A.rows);
  const Info n = narrow<Info>(A.cols);
  const Info ld = narrow<Info>(greater<Index>(A.ld, 1));
  Info info = 0;
  pick<T>(sgetrf_, dgetrf_, cgetrf_, zgetrf_)(&m, &n, A.data, &ld, pivots, &info);
  return info;
}

template <Scalar T>
void getrs(HostMatrix<const T> factors, const Info* pivots, HostMatrix<T> B) {
  const Info n = narrow<Info>(B.rows);
  const Info nrhs = narrow<Info>(B.cols);
  const Info lda = narrow<Info>(greater<Index>(factors.ld, 1));
  const Info ldb = narrow<Info>(greater<Index>(B.ld, 1));
  Info info = 0;
  pick<T>(sgetrs_, dgetrs_, cgetrs_, zgetrs_)("N", &n, &nrhs, factors.data, &lda, pivots, B.data,
                                              &ldb, &info, 1);
}

}  // namespace lapack

#define INSTANTIATE(T)                                                                \
  template double lu_residual(HostMatrix<const T>, HostMatrix<const T>, const Info*); \
  template double largest_multiplier(HostMatrix<const T>);                            \
  template double solve_residual(Op, HostMatrix<const T>, HostMatrix<const T>,        \
                                 HostMatrix<const T>);                                \
  template double inverse_residual(HostMatrix<const T>, HostMatrix<const T>);         \
  template double getrf_flops<T>(Index, Index);                                       \
  template Info lapack::getrf(HostMatrix<T>, Info*);                                  \
  template void lapack::getrs(HostMatrix<const T>, const Info*, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
