#include "testing/frame/lapack.hpp"

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include "testing/frame/pick.hpp"

namespace tephra::testing::lapack {

using Int = std::int32_t;

template <class T>
using Geqrf = void(const Int* m, const Int* n, T* a, const Int* lda, T* tau, T* work,
                   const Int* lwork, Int* info);
template <class T>
using Ungqr = void(const Int* m, const Int* n, const Int* k, T* a, const Int* lda, const T* tau,
                   T* work, const Int* lwork, Int* info);
template <class T>
using Gemm = void(const Op* op_a, const Op* op_b, const Int* m, const Int* n, const Int* k,
                  const T* alpha, const T* a, const Int* lda, const T* b, const Int* ldb,
                  const T* beta, T* c, const Int* ldc, std::size_t op_a_length,
                  std::size_t op_b_length);

extern "C" {
Geqrf<float> sgeqrf_;
Geqrf<double> dgeqrf_;
Geqrf<Complex<float>> cgeqrf_;
Geqrf<Complex<double>> zgeqrf_;
Ungqr<float> sorgqr_;
Ungqr<double> dorgqr_;
Ungqr<Complex<float>> cungqr_;
Ungqr<Complex<double>> zungqr_;
Gemm<float> sgemm_;
Gemm<double> dgemm_;
Gemm<Complex<float>> cgemm_;
Gemm<Complex<double>> zgemm_;
}

namespace {

Int narrow(Index value) {
  if (!std::in_range<Int>(value)) {
    throw std::length_error("a size exceeds LAPACK's integers");
  }
  return static_cast<Int>(value);
}

/// A view's dimensions as LAPACK wants them.
struct Dimensions {
  Int m;
  Int n;
  Int ld;
};

template <class T>
Dimensions dimensions(HostMatrix<T> A) {
  return {narrow(A.rows), narrow(A.cols), narrow(greater<Index>(A.ld, 1))};
}

/// Room for blocked updates of `cols` columns. It is kept so that timings hold no allocation.
template <class T>
std::pair<T*, Int> workspace(Index cols) {
  constexpr Index widest_block = 64;
  thread_local std::vector<T> work;
  const Int size = narrow(widest_block * (cols + 1));
  if (std::ssize(work) < size) {
    work.resize(size);
  }
  return {work.data(), size};
}

void require_success(Int info) {
  if (info != 0) {
    throw std::invalid_argument("LAPACK refused an argument");
  }
}

}  // namespace

template <Scalar T>
void geqrf(HostMatrix<T> A, T* tau) {
  const auto call = pick<T>(sgeqrf_, dgeqrf_, cgeqrf_, zgeqrf_);
  const auto [m, n, ld] = dimensions(A);
  const auto [work, lwork] = workspace<T>(n);
  Int info = 0;
  call(&m, &n, A.data, &ld, tau, work, &lwork, &info);
  require_success(info);
}

template <Scalar T>
void ungqr(HostMatrix<T> V, const T* tau) {
  const auto call = pick<T>(sorgqr_, dorgqr_, cungqr_, zungqr_);
  const auto [m, n, ld] = dimensions(V);
  const auto [work, lwork] = workspace<T>(n);
  Int info = 0;
  call(&m, &n, &n, V.data, &ld, tau, work, &lwork, &info);
  require_success(info);
}

template <Scalar T>
void gemm(T alpha, Op op_a, HostMatrix<T> A, Op op_b, HostMatrix<T> B, T beta, HostMatrix<T> C) {
  const auto call = pick<T>(sgemm_, dgemm_, cgemm_, zgemm_);
  const auto [m, n, ldc] = dimensions(C);
  const Int k = narrow(op_a == Op::none ? A.cols : A.rows);
  const Int lda = dimensions(A).ld;
  const Int ldb = dimensions(B).ld;
  call(&op_a, &op_b, &m, &n, &k, &alpha, A.data, &lda, B.data, &ldb, &beta, C.data, &ldc, 1, 1);
}

#define INSTANTIATE(T)                          \
  template void geqrf(HostMatrix<T>, T*);       \
  template void ungqr(HostMatrix<T>, const T*); \
  template void gemm(T, Op, HostMatrix<T>, Op, HostMatrix<T>, T, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing::lapack
