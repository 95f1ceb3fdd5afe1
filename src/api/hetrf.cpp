// LDL factorizations, solves and inertia of one symmetric or Hermitian matrix. Only the triangle
// that `uplo` names is used or changed, and the diagonal's imaginary parts are taken as zero.
// Waiting, arrays and `info` are as for the LU routines.
// @header magma_?.h
#include "control/runtime/backend.hpp"
#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"
#include "src/dense/ldl.hpp"

namespace tephra::api {
namespace {

using hybrid::Algorithm;

template <class T, Space Where>
struct Triangle {
  Uplo uplo;
  Matrix<T, Where> A;
};

/// The leading parameters, checked in their order.
template <Space Where, Scalar T>
Triangle<T, Where> to_triangle(magma_uplo_t uplo, Index n, Index nrhs, const T* data, Index ld) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  return {triangle, matrix_a<Where>(n, n, data, ld)};
}

/// The queue reads pinned memory only in its turn, and the caller may reuse `ipiv` at once.
void release(Queue& queue, const Info* ipiv) {
  if (ipiv != nullptr && !queue.capturing() && backend().locate(ipiv) == Memory::pinned) {
    queue.sync();
  }
}

/// Factors A as sytrf or hetrf does and, unless `info` is positive, replaces the n by nrhs matrix B
/// with the X of A X = B.
/// @api magma_[sd]sysv magma_[cz]hesv
template <Scalar T>
Status hesv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T* A, magma_int_t lda,
            magma_int_t* ipiv, T* B, magma_int_t ldb, InfoOut /*info*/) {
  const auto in = to_triangle<Space::host>(uplo, n, nrhs, A, lda);
  require(ipiv != nullptr || n == 0, "ipiv");
  const auto X = matrix_b<Space::host>(n, nrhs, B, ldb);
  return run_to_completion([&](Queue& queue) {
    return dense::hesv(queue, hybrid::plan_for(Algorithm::hetrf, in.A), in.uplo, in.A, ipiv, X);
  });
}

/// Factors a matrix of order n as L D L^H (MagmaLower) or U D U^H (MagmaUpper), with Bunch and
/// Kaufman's pivots of order 1 and 2. The factors and `ipiv` are those of LAPACK's sytrf or hetrf.
/// A matrix that is larger than the device's free memory is factored by the CPU.
///
/// lda   At least max(1, n).
/// ipiv  Gets n pivots.
/// info  Gets the number of the first pivot met that is zero; the factorization still goes on. A
///       NaN stays in the factors, and may be reported in the same way.
/// @api magma_[sd]sytrf magma_[cz]hetrf
template <Scalar T>
Status hetrf(magma_uplo_t uplo, magma_int_t n, T* A, magma_int_t lda, magma_int_t* ipiv,
             InfoOut info) {
  return hesv<T>(uplo, n, 0, A, lda, ipiv, nullptr, lda, info);
}

/// The same for a matrix in device memory.
/// @api magma_[sd]sytrf_gpu magma_[cz]hetrf_gpu
template <Scalar T>
Status hetrf_gpu(magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda, magma_int_t* ipiv,
                 InfoOut /*info*/) {
  const auto in = to_triangle<Space::device>(uplo, n, 0, dA, ldda);
  require(ipiv != nullptr || n == 0, "ipiv");
  return run_to_completion([&](Queue& queue) {
    return dense::hetrf(queue, hybrid::plan_for(Algorithm::hetrf, in.A), in.uplo, in.A, ipiv);
  });
}

/// Solves A X = B with those factors, which are only read. X replaces the n by nrhs matrix dB.
///
/// The work runs in the order of the queue. `ipiv` may be on the host or the device. If it is in
/// pinned memory the call waits for the queue, except under graph capture.
/// @api magma_[sd]sytrs_gpu magma_[cz]hetrs_gpu
template <Scalar T>
Status hetrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda,
                 magma_int_t* ipiv, T* dB, magma_int_t lddb, InfoOut /*info*/,
                 magma_queue_t queue) {
  const auto in = to_triangle<Space::device>(uplo, n, nrhs, dA, ldda);
  require(ipiv != nullptr || n == 0, "ipiv");
  const auto B = matrix_b<Space::device>(n, nrhs, dB, lddb);
  OnQueue on(queue);
  dense::hetrs(*on, in.uplo, in.A, ipiv, B);
  release(*on, ipiv);
  return MAGMA_SUCCESS;
}

/// Factors a matrix of order n as L D L^H (MagmaLower) or U^H D U (MagmaUpper) without pivoting,
/// which is stable only for some matrices, such as definite ones. D replaces the diagonal, and L or
/// U, less its unit diagonal, the rest of the triangle.
///
/// info  Gets the first i whose pivot is zero or NaN. The leading i - 1 rows and columns are then
///       factored, and the rest of the triangle is unspecified.
/// @api magma_[sd]sytrf_nopiv_gpu magma_[cz]hetrf_nopiv_gpu
template <Scalar T>
Status hetrf_nopiv_gpu(magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda,
                       InfoOut /*info*/) {
  const auto in = to_triangle<Space::device>(uplo, n, 0, dA, ldda);
  return run_to_completion([&](Queue& queue) {
    return dense::hetrf_nopiv(queue, hybrid::plan_for(Algorithm::hetrf, in.A).nb, in.uplo, in.A);
  });
}

/// Solves A X = B with the factors from that. X replaces the n by nrhs matrix dB.
/// @api magma_[sd]sytrs_nopiv_gpu magma_[cz]hetrs_nopiv_gpu
template <Scalar T>
Status hetrs_nopiv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda,
                       T* dB, magma_int_t lddb, InfoOut /*info*/) {
  const auto in = to_triangle<Space::device>(uplo, n, nrhs, dA, ldda);
  const auto B = matrix_b<Space::device>(n, nrhs, dB, lddb);
  return run_to_completion([&](Queue& queue) {
    dense::hetrs_nopiv(queue, in.uplo, in.A, B);
    return 0;
  });
}

// @header magmablas_?.h

/// Counts the eigenvalues of each sign, from the factors that sytrf_gpu or hetrf_gpu left. The
/// work runs in the order of the queue.
///
/// ipiv   On the host or the device. If it is in pinned memory the call waits for the queue, except
///        under graph capture.
/// dneig  On the device. Gets three counts: positive, negative and zero. NaN counts as zero.
/// @api magmablas_[sd]siinertia magmablas_[cz]heinertia
template <Scalar T>
Status heinertia(magma_uplo_t uplo, magma_int_t n, const T* dA, magma_int_t ldda, magma_int_t* ipiv,
                 int* dneig, magma_queue_t queue) {
  const auto in = to_triangle<Space::device>(uplo, n, 0, dA, ldda);
  require(ipiv != nullptr || n == 0, "ipiv");
  require(dneig != nullptr, "dneig");
  OnQueue on(queue);
  dense::inertia(*on, in.uplo, in.A, ipiv, dneig);
  release(*on, ipiv);
  return MAGMA_SUCCESS;
}

/// The same counts for the real parts of the diagonal, which is D after a factorization without
/// pivoting.
/// @api magmablas_?diinertia
template <Scalar T>
Status diinertia(magma_int_t n, const T* dA, magma_int_t ldda, int* dneig, magma_queue_t queue) {
  const auto in = to_triangle<Space::device>(MagmaLower, n, 0, dA, ldda);
  require(dneig != nullptr, "dneig");
  dense::inertia(*OnQueue(queue), in.uplo, in.A, nullptr, dneig);
  return MAGMA_SUCCESS;
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/hetrf.inc"
