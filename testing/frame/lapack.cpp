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
using Unmqr = void(const Side* side, const Op* op, const Int* m, const Int* n, const Int* k, T* a,
                   const Int* lda, const T* tau, T* c, const Int* ldc, T* work, const Int* lwork,
                   Int* info, std::size_t side_length, std::size_t op_length);
template <class T>
using Gels = void(const Op* op, const Int* m, const Int* n, const Int* nrhs, T* a, const Int* lda,
                  T* b, const Int* ldb, T* work, const Int* lwork, Int* info,
                  std::size_t op_length);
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
Unmqr<float> sormqr_;
Unmqr<double> dormqr_;
Unmqr<Complex<float>> cunmqr_;
Unmqr<Complex<double>> zunmqr_;
Gels<float> sgels_;
Gels<double> dgels_;
Gels<Complex<float>> cgels_;
Gels<Complex<double>> zgels_;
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

/// The adjoint, as LAPACK's routines for real Q want it.
template <Scalar T>
Op spelled(Op op) {
  return op == Op::adjoint && !is_complex<T> ? Op::transpose : op;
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
void ungqr(HostMatrix<T> V, const T* tau, Index k) {
  const Int reflectors = narrow(k);
  const auto call = pick<T>(sorgqr_, dorgqr_, cungqr_, zungqr_);
  const auto [m, n, ld] = dimensions(V);
  const auto [work, lwork] = workspace<T>(n);
  Int info = 0;
  call(&m, &n, &reflectors, V.data, &ld, tau, work, &lwork, &info);
  require_success(info);
}

template <Scalar T>
void unmqr(Side side, Op op, HostMatrix<T> V, const T* tau, HostMatrix<T> C) {
  const auto call = pick<T>(sormqr_, dormqr_, cunmqr_, zunmqr_);
  const auto [m, n, ldc] = dimensions(C);
  const auto [order, k, ldv] = dimensions(V);
  const auto [work, lwork] = workspace<T>(greater(m, n) + 65);
  op = spelled<T>(op);
  Int info = 0;
  call(&side, &op, &m, &n, &k, V.data, &ldv, tau, C.data, &ldc, work, &lwork, &info, 1, 1);
  require_success(info);
}

template <Scalar T>
int gels(Op op, HostMatrix<T> A, HostMatrix<T> B) {
  const auto call = pick<T>(sgels_, dgels_, cgels_, zgels_);
  const auto [m, n, lda] = dimensions(A);
  const auto [rows, nrhs, ldb] = dimensions(B);
  const auto [work, lwork] = workspace<T>(Index{lesser(m, n)} + nrhs);
  op = spelled<T>(op);
  Int info = 0;
  call(&op, &m, &n, &nrhs, A.data, &lda, B.data, &ldb, work, &lwork, &info, 1);
  require_success(lesser(info, 0));
  return info;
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

#define INSTANTIATE(T)                                                   \
  template void geqrf(HostMatrix<T>, T*);                                \
  template void ungqr(HostMatrix<T>, const T*, Index);                   \
  template void unmqr(Side, Op, HostMatrix<T>, const T*, HostMatrix<T>); \
  template int gels(Op, HostMatrix<T>, HostMatrix<T>);                   \
  template void gemm(T, Op, HostMatrix<T>, Op, HostMatrix<T>, T, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing::lapack
