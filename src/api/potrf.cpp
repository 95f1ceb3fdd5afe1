// Cholesky factorization and solves of one matrix. Only the triangle that `uplo` names is used or
// changed. Waiting, arrays and `info` are as for the LU routines.
// @header magma_?.h
#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"
#include "src/dense/cholesky.hpp"

namespace tephra::api {
namespace {

using hybrid::Algorithm;

template <Space Where, Scalar T>
Status factor(magma_uplo_t uplo, Index n, T* data, Index ld, bool native = false) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  require(n >= 0, "n");
  const auto A = matrix_a<Where>(n, n, data, ld);
  return run_to_completion([&](Queue& queue) {
    const hybrid::Plan plan = hybrid::plan_for(Algorithm::potrf, A);
    return dense::potrf(queue, native ? hybrid::native(plan) : plan, triangle, A);
  });
}

template <Space Where, Scalar T>
struct System {
  System(magma_uplo_t triangle, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb)
      : uplo(to_uplo(triangle, "uplo")) {
    require(n >= 0, "n");
    require(nrhs >= 0, "nrhs");
    A = matrix_a<Where>(n, n, a, lda);
    B = matrix_b<Where>(n, nrhs, b, ldb);
  }

  [[nodiscard]] Status factor_and_solve() const {
    return run_to_completion([&](Queue& queue) {
      return dense::posv(queue, hybrid::plan_for(Algorithm::potrf, A), uplo, A, B);
    });
  }

  Uplo uplo;
  Matrix<T, Where> A;
  Matrix<T, Where> B;
};

/// Factors a Hermitian positive definite matrix of order n as L L^H (MagmaLower) or U^H U
/// (MagmaUpper), as LAPACK's potrf does. A matrix that is larger than the device's free memory
/// passes through it in slabs.
///
/// lda   At least max(1, n).
/// info  Gets the first i whose pivot is negative, zero or NaN. The leading i - 1 rows and columns
///       are then factored, and the rest of the triangle is unspecified.
/// @api magma_?potrf
template <Scalar T>
Status potrf(magma_uplo_t uplo, magma_int_t n, T* A, magma_int_t lda, InfoOut /*info*/) {
  return factor<Space::host>(uplo, n, A, lda);
}

/// The same, for any `ngpu`. It uses the current device alone.
/// @api magma_?potrf_m
template <Scalar T>
Status potrf_m(magma_int_t ngpu, magma_uplo_t uplo, magma_int_t n, T* A, magma_int_t lda,
               InfoOut /*info*/) {
  ignore(ngpu);
  return factor<Space::host>(uplo, n, A, lda);
}

/// magma_?potrf for a matrix in device memory.
/// @api magma_?potrf_gpu
template <Scalar T>
Status potrf_gpu(magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda, InfoOut /*info*/) {
  return factor<Space::device>(uplo, n, dA, ldda);
}

/// The same, without any of the work on the CPU.
/// @api magma_?potrf_native
template <Scalar T>
Status potrf_native(magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda, InfoOut /*info*/) {
  return factor<Space::device>(uplo, n, dA, ldda, true);
}

/// Solves A X = B with the factor that magma_?potrf_gpu left. X replaces the n by nrhs matrix dB.
/// @api magma_?potrs_gpu
template <Scalar T>
Status potrs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda, T* dB,
                 magma_int_t lddb, InfoOut /*info*/) {
  const System<Space::device, T> system(uplo, n, nrhs, dA, ldda, dB, lddb);
  return run_to_completion([&](Queue& queue) {
    dense::potrs(queue, system.uplo, system.A, system.B);
    return 0;
  });
}

/// Factors A as magma_?potrf does and, if that succeeds, replaces B with the X of A X = B.
/// @api magma_?posv
template <Scalar T>
Status posv(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T* A, magma_int_t lda, T* B,
            magma_int_t ldb, InfoOut /*info*/) {
  return System<Space::host, T>(uplo, n, nrhs, A, lda, B, ldb).factor_and_solve();
}

/// The same for matrices in device memory.
/// @api magma_?posv_gpu
template <Scalar T>
Status posv_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda, T* dB,
                magma_int_t lddb, InfoOut /*info*/) {
  return System<Space::device, T>(uplo, n, nrhs, dA, ldda, dB, lddb).factor_and_solve();
}

/// The width of the panels in which a matrix of order n is factored.
/// @api magma_get_?potrf_nb
template <Scalar T>
magma_int_t get_potrf_nb(magma_int_t n) {
  return narrow<magma_int_t>(tuning::dense_plan(Algorithm::potrf, Space::device, n, n).nb);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/potrf.inc"
