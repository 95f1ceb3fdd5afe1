#include "testing/frame/cholesky_check.hpp"

#include <cmath>
#include <cstddef>
#include <limits>

#include "control/core/error.hpp"
#include "testing/frame/dense.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/pick.hpp"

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

/// 2^exponent A.
template <Scalar T>
Dense<Wide<T>> scaled(HostMatrix<const T> A, int exponent) {
  Dense<Wide<T>> copy(A.rows, A.cols);
  for_each(A, [&](T a, Index i, Index j) { copy(i, j) = widen(a, exponent); });
  return copy;
}

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

}  // namespace

template <Scalar T>
double cholesky_residual(Uplo uplo, HostMatrix<const T> A, HostMatrix<const T> factor) {
  const auto whole = hermitian_of(uplo, A);
  if (!all_finite(whole.cview())) {
    return not_a_number;
  }
  const int half = normalizing_exponent(whole.cview()) / 2;
  auto difference = scaled(whole.cview(), 2 * half);
  auto L = scaled(lower_of(uplo, factor).cview(), half);
  const double norm = frobenius_norm(difference.view());
  lapack::gemm<Wide<T>>(-1, Op::none, L.view(), Op::adjoint, L.view(), 1, difference.view());
  return A.rows == 0 ? 0 : frobenius_norm(difference.view()) / norm;
}

template <Scalar T>
double hermitian_solve_residual(Uplo uplo, HostMatrix<const T> A, HostMatrix<const T> B,
                                HostMatrix<const T> X) {
  const auto whole = hermitian_of(uplo, A);
  if (!all_finite(whole.cview()) || !all_finite(X)) {
    return not_a_number;
  }
  const int of_a = normalizing_exponent(whole.cview());
  const int of_x = normalizing_exponent(X);
  auto a = scaled(whole.cview(), of_a);
  auto x = scaled(X, of_x);
  auto difference = scaled(B, of_a + of_x);
  lapack::gemm<Wide<T>>(-1, Op::none, a.view(), Op::none, x.view(), 1, difference.view());
  const double error = frobenius_norm(difference.view());
  return error == 0 ? 0 : error / frobenius_norm(a.view()) / frobenius_norm(x.view());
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

namespace lapack {

template <class T>
using Posv = void(const Uplo* uplo, const Info* n, const Info* nrhs, T* a, const Info* lda, T* b,
                  const Info* ldb, Info* info, std::size_t uplo_length);

extern "C" {
Posv<float> sposv_;
Posv<double> dposv_;
Posv<Complex<float>> cposv_;
Posv<Complex<double>> zposv_;
}

template <Scalar T>
void posv(Uplo uplo, HostMatrix<T> A, HostMatrix<T> B) {
  const Info n = narrow<Info>(A.rows);
  const Info nrhs = narrow<Info>(B.cols);
  const Info lda = narrow<Info>(A.ld);
  const Info ldb = narrow<Info>(B.ld);
  Info info = 0;
  pick<T>(sposv_, dposv_, cposv_, zposv_)(&uplo, &n, &nrhs, A.data, &lda, B.data, &ldb, &info, 1);
}

}  // namespace lapack

#define INSTANTIATE(T)                                                                     \
  template double cholesky_residual(Uplo, HostMatrix<const T>, HostMatrix<const T>);       \
  template double hermitian_solve_residual(Uplo, HostMatrix<const T>, HostMatrix<const T>, \
                                           HostMatrix<const T>);                           \
  template double potrf_flops<T>(Index);                                                   \
  template double potrs_flops<T>(Index, Index);                                            \
  template void lapack::posv(Uplo, HostMatrix<T>, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
