// The routines that libmagma has, or has for device matrices.
#include <bit>
#include <tuple>

#include "lapack/interpose.hpp"
#include "lapack/offload.hpp"
#include "magma_v2.h"
#include "src/hybrid/staging.hpp"

#define TEPHRA_MAGMA(name)      \
  std::get<fortran::member<T>>( \
      std::tuple{&magma_s##name, &magma_d##name, &magma_c##name, &magma_z##name})

namespace tephra::interpose {
namespace {

template <class Parameter, class Value>
Parameter as(Value value) {
  if constexpr (std::is_same_v<Value, Op>) {
    return magma_trans_const(static_cast<char>(value));
  } else if constexpr (std::is_same_v<Value, Uplo>) {
    return magma_uplo_const(static_cast<char>(value));
  } else if constexpr (std::is_same_v<Value, Side>) {
    return magma_side_const(static_cast<char>(value));
  } else if constexpr (std::is_same_v<Value, Diag>) {
    return magma_diag_const(static_cast<char>(value));
  } else if constexpr (std::is_integral_v<Value>) {
    return narrow<Parameter>(value);
  } else if constexpr (std::is_pointer_v<Value>) {
    return reinterpret_cast<Parameter>(value);
  } else {
    return std::bit_cast<Parameter>(value);
  }
}

template <class... Parameters, class... Values>
magma_int_t status_of(magma_int_t (*routine)(Parameters...), Values... values) {
  const OnOwnDevice device;
  return routine(as<Parameters>(values)...);
}

/// Returns false for want of memory, which leaves the data as it was. Any other error is in `info`.
template <class Routine, class... Values>
bool call(Routine routine, Values... values) {
  const magma_int_t status = status_of(routine, values...);
  return status != MAGMA_ERR_DEVICE_ALLOC && status != MAGMA_ERR_HOST_ALLOC;
}

/// Runs `solve(dA, dB)` on copies, and fetches B unless that fails.
template <Scalar T, class Solve>
bool solve_on_device(HostMatrix<T> A, HostMatrix<T> B, const Int* info, Solve solve) {
  if (A.ld < A.rows || B.ld < B.rows || !worthwhile(A.rows, A.cols, B.cols)) {
    return false;
  }
  OnOwnDevice queue;
  const hybrid::Mirror<T, Space::host> dA(*queue, A);
  const hybrid::Mirror<T, Space::host> dB(*queue, B);
  if (!solve(*dA, *dB) || *info != 0) {
    return false;
  }
  hybrid::fetch(*queue, *dB, B);
  return true;
}

template <Scalar T>
bool getrf(Int m, Int n, T* A, Int lda, Int* ipiv, Int* info) {
  return lda >= m && worthwhile(m, n, lesser(m, n)) &&
         call(TEPHRA_MAGMA(getrf), m, n, A, lda, ipiv, info);
}

template <Scalar T>
bool getrs(Op op, Int n, Int nrhs, T* A, Int lda, Int* ipiv, T* B, Int ldb, Int* info) {
  const auto solve = [&](Matrix<T> dA, Matrix<T> dB) {
    return call(TEPHRA_MAGMA(getrs_gpu), op, n, nrhs, dA.data, dA.ld, ipiv, dB.data, dB.ld, info);
  };
  return legal(op) && solve_on_device<T>({A, n, n, lda}, {B, n, nrhs, ldb}, info, solve);
}

template <Scalar T>
bool gesv(Int n, Int nrhs, T* A, Int lda, Int* ipiv, T* B, Int ldb, Int* info) {
  return nrhs >= 0 && lda >= n && ldb >= n && worthwhile(n, n, greater(n, nrhs)) &&
         call(TEPHRA_MAGMA(gesv), n, nrhs, A, lda, ipiv, B, ldb, info);
}

template <Scalar T>
bool potrf(Uplo uplo, Int n, T* A, Int lda, Int* info) {
  return legal(uplo) && lda >= n && worthwhile(n, n, n) &&
         call(TEPHRA_MAGMA(potrf), uplo, n, A, lda, info);
}

template <Scalar T>
bool potrs(Uplo uplo, Int n, Int nrhs, T* A, Int lda, T* B, Int ldb, Int* info) {
  const auto solve = [&](Matrix<T> dA, Matrix<T> dB) {
    return call(TEPHRA_MAGMA(potrs_gpu), uplo, n, nrhs, dA.data, dA.ld, dB.data, dB.ld, info);
  };
  return legal(uplo) && solve_on_device<T>({A, n, n, lda}, {B, n, nrhs, ldb}, info, solve);
}

template <Scalar T>
bool posv(Uplo uplo, Int n, Int nrhs, T* A, Int lda, T* B, Int ldb, Int* info) {
  return legal(uplo) && nrhs >= 0 && lda >= n && ldb >= n && worthwhile(n, n, greater(n, nrhs)) &&
         call(TEPHRA_MAGMA(posv), uplo, n, nrhs, A, lda, B, ldb, info);
}

template <Scalar T>
bool geqrf(Int m, Int n, T* A, Int lda, T* tau, T* work, Int lwork, Int* info) {
  return lda >= m && lwork >= n && worthwhile(m, n, lesser(m, n)) &&
         call(TEPHRA_MAGMA(geqrf), m, n, A, lda, tau, work, lwork, info);
}

template <Scalar T>
bool gels(Op op, Int m, Int n, Int nrhs, T* A, Int lda, T* B, Int ldb, T* work, Int lwork,
          Int* info) {
  const Index k = lesser(m, n);
  return (op == Op::none || op == (is_complex<T> ? Op::adjoint : Op::transpose)) && nrhs > 0 &&
         lda >= m && ldb >= greater(m, n) && lwork >= k + greater<Index>(k, nrhs) &&
         worthwhile(m, n, k) &&
         call(TEPHRA_MAGMA(gels), op, m, n, nrhs, A, lda, B, ldb, work, lwork, info);
}

// It has no info, so after any failure it is the next library's. B is written only at the end.
template <Scalar T>
bool trsm(Side side, Uplo uplo, Op op, Diag diag, Int m, Int n, T alpha, T* A, Int lda, T* B,
          Int ldb) {
  const Int order = side == Side::left ? m : n;
  if (!legal(side) || !legal(uplo) || !legal(op) || !legal(diag) || lda < order || ldb < m ||
      !worthwhile(m, n, order)) {
    return false;
  }
  return status_of(TEPHRA_MAGMA(trsm_m), 1, side, uplo, op, diag, m, n, alpha, A, lda, B, ldb) == 0;
}

}  // namespace

TEPHRA_INTERPOSE_ALL(getrf, 6)
TEPHRA_INTERPOSE_ALL(getrs, 9)
TEPHRA_INTERPOSE_ALL(gesv, 8)
TEPHRA_INTERPOSE_ALL(potrf, 5)
TEPHRA_INTERPOSE_ALL(potrs, 8)
TEPHRA_INTERPOSE_ALL(posv, 8)
TEPHRA_INTERPOSE_ALL(geqrf, 8)
TEPHRA_INTERPOSE_ALL(gels, 11)
TEPHRA_INTERPOSE_ALL(trsm, 11)

}  // namespace tephra::interpose
