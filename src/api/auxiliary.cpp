// Auxiliary routines on one matrix. The work runs in the order of the queue. A routine that gives
// the host a result waits for it, and the others can be captured in a graph. An illegal argument
// goes to magma_xerbla, and leaves all data as it was.
// @header magmablas_?.h
#include "src/dense/auxiliary.hpp"

#include <cmath>
#include <cstdio>
#include <vector>

#include "magmablas/auxiliary/pointers.hpp"
#include "src/api/operands.hpp"
#include "src/blas/blas.hpp"
#include "src/hybrid/staging.hpp"

namespace tephra::api {
namespace {

/// The m by n matrix `dA`, which most of these routines start with.
template <Scalar T>
Matrix<T> first_matrix(Index m, Index n, const T* dA, Index ldda, bool used = true) {
  require_sizes({{m, "m"}, {n, "n"}});
  return to_operand(Op::none, m, n, dA, "dA", ldda, "ldda", used);
}

/// B += alpha A, where both are m by n. If alpha is zero, A is not read.
/// @api magmablas_?geadd
template <Scalar T>
void geadd(magma_int_t m, magma_int_t n, T alpha, const T* dA, magma_int_t ldda, T* dB,
           magma_int_t lddb, magma_queue_t queue) {
  const auto A = first_matrix(m, n, dA, ldda, alpha != T(0));
  const auto B = to_operand(Op::none, m, n, dB, "dB", lddb, "lddb");
  if (alpha != T(0)) {
    elements::run(*OnQueue(queue), elements::Addition<T>{B, alpha, A});
  }
}

/// Copies the m by n matrix A to B: its lower or upper triangle, or all of it for MagmaFull.
/// @api magmablas_?lacpy
template <Scalar T>
void lacpy(magma_uplo_t uplo, magma_int_t m, magma_int_t n, const T* dA, magma_int_t ldda, T* dB,
           magma_int_t lddb, magma_queue_t queue) {
  const Uplo part = to_part(uplo);
  const auto A = first_matrix(m, n, dA, ldda);
  const auto B = to_operand(Op::none, m, n, dB, "dB", lddb, "lddb");
  blas::lacpy(*OnQueue(queue), part, Batch<T>::of(A), Batch<T>::of(B));
}

/// Sets the diagonal of the m by n matrix A to `diag`, and to `offdiag` what lies below it, above
/// it, or for MagmaFull on both sides.
/// @api magmablas_?laset
template <Scalar T>
void laset(magma_uplo_t uplo, magma_int_t m, magma_int_t n, T offdiag, T diag, T* dA,
           magma_int_t ldda, magma_queue_t queue) {
  const Uplo part = to_part(uplo);
  blas::laset(*OnQueue(queue), part, offdiag, diag, Batch<T>::of(first_matrix(m, n, dA, ldda)));
}

/// Multiplies the m by n matrix A by cto / cfrom, even if that quotient is out of range. `type` is
/// MagmaFull, MagmaLower, MagmaUpper or MagmaHessenberg, and kl and ku are not used. cfrom is not
/// zero, and neither is NaN. This does not wait: `info` reports only failure.
/// @api magmablas_?lascl
template <Scalar T>
StatusInInfo lascl(magma_type_t type, magma_int_t kl, magma_int_t ku, Real<T> cfrom, Real<T> cto,
                   magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, magma_queue_t queue,
                   InfoOut /*info*/) {
  ignore(kl, ku);
  require(type == MagmaFull || type == MagmaLower || type == MagmaUpper || type == MagmaHessenberg,
          "type");
  require(cfrom != 0 && !std::isnan(cfrom), "cfrom");
  require(!std::isnan(cto), "cto");
  const Index below = type == MagmaUpper ? 0 : type == MagmaHessenberg ? 1 : m;
  dense::lascl(*OnQueue(queue), cfrom, cto, first_matrix(m, n, dA, ldda), below,
               type == MagmaLower ? 0 : n);
  return 0;
}

dense::Norm to_norm(magma_norm_t norm) {
  using enum dense::Norm;
  require(norm == MagmaMaxNorm || norm == MagmaOneNorm || norm == MagmaInfNorm ||
              norm == MagmaFrobeniusNorm,
          "norm");
  return norm == MagmaMaxNorm   ? max
         : norm == MagmaOneNorm ? one
         : norm == MagmaInfNorm ? infinity
                                : frobenius;
}

/// No norm is negative, so the code of a failure can take its place.
template <Scalar T, class Compute>
Real<T> norm_or_code(const char* stem, Compute compute) {
  try {
    return compute();
  } catch (...) {
    char routine[32];
    std::snprintf(routine, sizeof routine, "magmablas_%c%s", static_cast<char>(precision_of<T>),
                  stem);
    return static_cast<Real<T>>(report_failure(routine, true));
  }
}

/// The norm of the m by n matrix A: MagmaMaxNorm, MagmaOneNorm, MagmaInfNorm or MagmaFrobeniusNorm.
/// It is NaN if an element is, and overflows only if its value does. A negative result is the code
/// of a failure. The workspace is not used, and may be null.
/// @api magmablas_?lange
template <Scalar T>
Real<T> lange(magma_norm_t norm, magma_int_t m, magma_int_t n, const T* dA, magma_int_t ldda,
              Real<T>* dwork, magma_int_t lwork, magma_queue_t queue) {
  ignore(dwork, lwork);
  return norm_or_code<T>("lange", [&] {
    const dense::Norm kind = to_norm(norm);
    return dense::lange(able_to_wait(*OnQueue(queue)), kind, first_matrix(m, n, dA, ldda));
  });
}

/// What lange gives for A = A^H, from one triangle. The diagonal is taken as real.
/// @api magmablas_[cz]lanhe
template <Scalar T>
Real<T> lanhe(magma_norm_t norm, magma_uplo_t uplo, magma_int_t n, const T* dA, magma_int_t ldda,
              Real<T>* dwork, magma_int_t lwork, magma_queue_t queue) {
  ignore(dwork, lwork);
  return norm_or_code<T>("lanhe", [&] {
    const dense::Norm kind = to_norm(norm);
    const Uplo stored = to_uplo(uplo, "uplo");
    require(n >= 0, "n");
    return dense::lange(able_to_wait(*OnQueue(queue)), kind, first_matrix(n, n, dA, ldda), stored);
  });
}

/// Interchanges rows of a matrix of n columns that is stored transposed in AT, so ldda >= n. For k
/// from k1 to k2, or back if `inci` is negative, row k changes places with row ipiv[(k - 1)
/// |inci|]. Rows count from 1. `ipiv` is on the host, and is free again when this returns.
/// @api magmablas_?laswp
template <Scalar T>
void laswp(magma_int_t n, T* dAT, magma_int_t ldda, magma_int_t k1, magma_int_t k2,
           const magma_int_t* ipiv, magma_int_t inci, magma_queue_t queue) {
  require(n >= 0, "n");
  const auto AT = to_operand(Op::none, n, k2, dAT, "dAT", ldda, "ldda", k1 <= k2);
  require(k1 >= 1, "k1");
  require(k2 >= 0, "k2");
  require(inci != 0, "inci");
  if (n == 0 || k2 < k1) {
    return;
  }
  const Index step = std::abs(Index{inci});
  for (Index k = k1 - 1; k < k2; ++k) {
    require(ipiv != nullptr && ipiv[k * step] >= 1, "ipiv");
  }
  dense::exchange_columns(*OnQueue(queue), AT, k1 - 1, {ipiv + (k1 - 1) * step, k2 - k1 + 1, inci});
}

template <Scalar T>
void copy_as(Op op, Index m, Index n, const T* dA, Index ldda, T* dAT, Index lddat,
             magma_queue_t queue) {
  const auto A = first_matrix(m, n, dA, ldda);
  const auto AT = to_operand(op, m, n, dAT, "dAT", lddat, "lddat");
  blas::transpose(*OnQueue(queue), op, Batch<T>::of(A), Batch<T>::of(AT));
}

/// AT = A^T, where A is m by n. The two do not overlap.
/// @api magmablas_?transpose
template <Scalar T>
void transpose(magma_int_t m, magma_int_t n, const T* dA, magma_int_t ldda, T* dAT,
               magma_int_t lddat, magma_queue_t queue) {
  copy_as(Op::transpose, m, n, dA, ldda, dAT, lddat, queue);
}

/// AT = A^H, where A is m by n. The two do not overlap.
/// @api magmablas_[cz]transpose_conj
template <Scalar T>
void transpose_conj(magma_int_t m, magma_int_t n, const T* dA, magma_int_t ldda, T* dAT,
                    magma_int_t lddat, magma_queue_t queue) {
  copy_as(Op::adjoint, m, n, dA, ldda, dAT, lddat, queue);
}

/// A = A^T, where A is n by n.
/// @api magmablas_?transpose_inplace
template <Scalar T>
void transpose_inplace(magma_int_t n, T* dA, magma_int_t ldda, magma_queue_t queue) {
  require(n >= 0, "n");
  elements::run(*OnQueue(queue), elements::Reflection<T>{first_matrix(n, n, dA, ldda), Uplo::full});
}

/// Makes the m by m matrix A equal to A^H, from its triangle `uplo`. The diagonal becomes real.
/// @api magmablas_?symmetrize
template <Scalar T>
void symmetrize(magma_uplo_t uplo, magma_int_t m, T* dA, magma_int_t ldda, magma_queue_t queue) {
  const Uplo source = to_uplo(uplo, "uplo");
  elements::run(*OnQueue(queue), elements::Reflection<T>{first_matrix(m, m, dA, ldda), source});
}

/// Rounds the m by n matrix A to single precision in SA. `info` is 1 if a number is too large for
/// that, and this waits to tell.
/// @api magmablas_[d]lag2s magmablas_[z]lag2c
template <Scalar T>
StatusInInfo lag2s(magma_int_t m, magma_int_t n, const T* A, magma_int_t lda, Single<T>* SA,
                   magma_int_t ldsa, magma_queue_t queue, InfoOut /*info*/) {
  require_sizes({{m, "m"}, {n, "n"}});
  const auto from = to_operand(Op::none, m, n, A, "A", lda, "lda");
  const auto to = to_operand(Op::none, m, n, SA, "SA", ldsa, "ldsa");
  if (to.empty()) {
    return 0;
  }
  OnQueue on(queue);
  const hybrid::Temporary<Info> overflow(able_to_wait(*on), 1);
  clear_info(*on, overflow->data, 1);
  elements::run(
      *on, elements::Conversion<Single<T>, T>{.A = to, .from = from, .overflow = overflow->data});
  return hybrid::fetch(*on, overflow->data);
}

/// Copies the m by n matrix SA to A, in double precision. This does not wait: `info` reports only
/// failure.
/// @api magmablas_slag2[d] magmablas_clag2[z]
template <Scalar T>
StatusInInfo lag2d(magma_int_t m, magma_int_t n, const Single<T>* SA, magma_int_t ldsa, T* A,
                   magma_int_t lda, magma_queue_t queue, InfoOut /*info*/) {
  require_sizes({{m, "m"}, {n, "n"}});
  const auto from = to_operand(Op::none, m, n, SA, "SA", ldsa, "ldsa");
  const auto to = to_operand(Op::none, m, n, A, "A", lda, "lda");
  elements::run(*OnQueue(queue), elements::Conversion<T, Single<T>>{to, from});
  return 0;
}

// @header magma_?.h

template <Scalar T>
void print_rows(HostMatrix<T> A) {
  std::printf("[\n");
  for (Index i = 0; i < A.rows && A.cols > 0; ++i) {
    for (Index j = 0; j < A.cols; ++j) {
      std::printf(" %8.4f", static_cast<double>(real(A(i, j))));
      if constexpr (is_complex<T>) {
        std::printf("%+.4fi", static_cast<double>(A(i, j).im));
      }
    }
    std::printf("\n");
  }
  std::printf("];\n");
}

/// Writes the m by n host matrix A to standard output, to four decimals, as MATLAB reads it.
/// @api magma_?print
template <Scalar T>
void print(magma_int_t m, magma_int_t n, const T* A, magma_int_t lda) {
  require_sizes({{m, "m"}, {n, "n"}});
  print_rows(matrix_a<Space::host>(m, n, A, lda));
}

/// What magma_?print does, for a device matrix once the queue's work is done.
/// @api magma_?print_gpu
template <Scalar T>
void print_gpu(magma_int_t m, magma_int_t n, const T* dA, magma_int_t ldda, magma_queue_t queue) {
  const auto A = first_matrix(m, n, dA, ldda);
  std::vector<T> elements(A.rows * A.cols);
  const HostMatrix<T> on_host{elements.data(), m, n, m};
  hybrid::fetch(able_to_wait(*OnQueue(queue)), A, on_host);
  print_rows(on_host);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/auxiliary.inc"
