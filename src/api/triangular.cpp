// Inverses, products and solves of one triangular matrix. Only the triangle that `uplo` names is
// used or changed. Waiting, arrays and `info` are as for the LU routines. A host matrix that is
// small, or too large for the device, stays on the CPU.
// @header magma_?.h
#include "src/dense/triangular.hpp"

#include "control/vendor/device_blas.hpp"
#include "control/vendor/lapack_cholesky.hpp"
#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"
#include "src/hybrid/room.hpp"

namespace tephra::api {
namespace {

using hybrid::Algorithm;

template <Space Where, Scalar T>
Matrix<T, Where> square(Index n, T* data, Index ld) {
  require(n >= 0, "n");
  return matrix_a<Where>(n, n, data, ld);
}

template <Scalar T, class OnDevice, class OnCpu>
Status invert(Uplo uplo, HostMatrix<T> A, OnDevice on_device, OnCpu on_cpu) {
  return run_to_completion([&](Queue& queue) {
    Info info = 0;
    const auto on_mirror = [&] {
      hybrid::require_room(hybrid::mirror_bytes(A));
      const hybrid::Mirror dA(queue, A);
      info = on_device(queue, *dA);
      hybrid::fetch(queue, uplo, *dA, A);
    };
    const hybrid::Route route = hybrid::plan_for(Algorithm::other, A).route;
    return hybrid::try_on_device(queue, route, on_mirror) ? info : on_cpu();
  });
}

/// Replaces a triangular matrix of order n with its inverse. If A(i, i) is zero, and `diag` is
/// MagmaNonUnit, info is the first such i and nothing changes.
/// @api magma_?trtri
template <Scalar T>
Status trtri(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, T* A, magma_int_t lda,
             InfoOut /*info*/) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  const Diag kind = to_diag(diag, "diag");
  const auto M = square<Space::host>(n, A, lda);
  return invert(
      triangle, M,
      [&](Queue& queue, Matrix<T> dA) { return dense::trtri(queue, triangle, kind, dA); },
      [&] { return lapack::trtri(triangle, kind, M); });
}

/// The same for a matrix in device memory.
/// @api magma_?trtri_gpu
template <Scalar T>
Status trtri_gpu(magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, T* dA, magma_int_t ldda,
                 InfoOut /*info*/) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  const Diag kind = to_diag(diag, "diag");
  const auto A = square<Space::device>(n, dA, ldda);
  return run_to_completion([&](Queue& queue) { return dense::trtri(queue, triangle, kind, A); });
}

/// Replaces the factor that magma_?potrf left with that triangle of the matrix's inverse. If the
/// factor's (i, i) is zero, info is the first such i and nothing changes.
/// @api magma_?potri
template <Scalar T>
Status potri(magma_uplo_t uplo, magma_int_t n, T* A, magma_int_t lda, InfoOut /*info*/) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  const auto M = square<Space::host>(n, A, lda);
  return invert(
      triangle, M, [&](Queue& queue, Matrix<T> dA) { return dense::potri(queue, triangle, dA); },
      [&] { return lapack::potri(triangle, M); });
}

/// The same for a factor in device memory.
/// @api magma_?potri_gpu
template <Scalar T>
Status potri_gpu(magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda, InfoOut /*info*/) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  const auto A = square<Space::device>(n, dA, ldda);
  return run_to_completion([&](Queue& queue) { return dense::potri(queue, triangle, A); });
}

/// Replaces L with the lower triangle of L^H L, or U with the upper triangle of U U^H.
/// @api magma_?lauum_gpu
template <Scalar T>
Status lauum_gpu(magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda, InfoOut /*info*/) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  const auto A = square<Space::device>(n, dA, ldda);
  return run_to_completion([&](Queue& queue) {
    dense::lauum(queue, triangle, A);
    return 0;
  });
}

/// Replaces the m by n matrix B with the X of op(A) X = alpha B (MagmaLeft) or X op(A) = alpha B
/// (MagmaRight). It takes any `ngpu`, and uses the current device alone.
/// @api magma_?trsm_m
template <Scalar T>
Status trsm_m(magma_int_t ngpu, magma_side_t side, magma_uplo_t uplo, magma_trans_t transa,
              magma_diag_t diag, magma_int_t m, magma_int_t n, T alpha, const T* A, magma_int_t lda,
              T* B, magma_int_t ldb) {
  ignore(ngpu);
  const Side where = to_side(side, "side");
  const Uplo triangle = to_uplo(uplo, "uplo");
  const Op op = to_op(transa, "transa");
  const Diag kind = to_diag(diag, "diag");
  require(m >= 0, "m");
  require(n >= 0, "n");
  const Index order = where == Side::left ? m : n;
  const auto M = matrix_a<Space::host>(order, order, A, lda);
  const auto X = matrix_b<Space::host>(m, n, B, ldb);
  return run_to_completion([&](Queue& queue) {
    const auto on_mirrors = [&] {
      hybrid::require_room(hybrid::mirror_bytes(M, X));
      const hybrid::Mirror dA(queue, M);
      const hybrid::Mirror dX(queue, X);
      vendor::gemm(queue, Op::none, Op::none, T(0), *dX, *dX, alpha, *dX);
      dense::trsm(queue, where, triangle, op, kind, *dA, *dX);
      dX.write_back();
    };
    const hybrid::Route route = hybrid::plan_for(Algorithm::other, X).route;
    if (alpha == T(0) || !hybrid::try_on_device(queue, route, on_mirrors)) {
      dense::trsm(where, triangle, op, kind, alpha, M, X);
    }
    return 0;
  });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/triangular.inc"
