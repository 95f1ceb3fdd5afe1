// LU factorization, solves and inverse of one matrix.
//
// Like every routine here that takes no queue, these run on the current device, after what its
// default stream has so far, and have finished when they return. Arrays whose names begin with d
// are in device memory, and the others on the host. `info` gets the return value: 0, LAPACK's
// positive info, minus the position of an illegal argument, or an error code. An illegal argument
// or a lack of memory leaves all data as it was. With no room on the device for a host matrix, the
// CPU does the work, unless MAGMA_ROUTE forbids that.
// @header magma_?.h
#include <algorithm>

#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"
#include "src/dense/lu.hpp"
#include "src/dense/triangular.hpp"
#include "src/hybrid/staging.hpp"

namespace tephra::api {
namespace {

using hybrid::Algorithm;

/// Whether an entry point has the parameter `ipiv`, and its value if so.
struct PivotArray {
  bool wanted = false;
  magma_int_t* array = nullptr;

  [[nodiscard]] Info* checked(Index count) const {
    require(!wanted || array != nullptr || count == 0, "ipiv");
    return array;
  }

  /// The pivots of an earlier factorization, each of which is one of its n rows.
  [[nodiscard]] const Info* given(Index n) const {
    const auto is_row = [n](Info pivot) { return pivot >= 1 && pivot <= n; };
    require(checked(n) == nullptr || std::all_of(array, array + n, is_row), "ipiv");
    return array;
  }
};

template <Space Where, Scalar T>
Status factor(Index m, Index n, T* data, Index ld, PivotArray ipiv, bool native = false) {
  require(m >= 0, "m");
  require(n >= 0, "n");
  const auto A = matrix_a<Where>(m, n, data, ld);
  Info* const pivots = ipiv.checked(lesser(m, n));
  return run_to_completion([&](Queue& queue) {
    const hybrid::Plan plan = hybrid::plan_for(Algorithm::getrf, A);
    return dense::getrf(queue, native ? hybrid::native(plan) : plan, A, pivots);
  });
}

template <Space Where, Scalar T>
Status factor_and_solve(Index n, Index nrhs, T* a, Index lda, PivotArray ipiv, T* b, Index ldb) {
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  const auto A = matrix_a<Where>(n, n, a, lda);
  Info* const pivots = ipiv.checked(n);
  const auto B = matrix_b<Where>(n, nrhs, b, ldb);
  return run_to_completion([&](Queue& queue) {
    return dense::gesv(queue, hybrid::plan_for(Algorithm::getrf, A), A, pivots, B);
  });
}

template <Scalar T>
Status solve(magma_trans_t trans, Index n, Index nrhs, T* dA, Index ldda, PivotArray ipiv, T* dB,
             Index lddb) {
  const Op op = to_op(trans, "trans");
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  const auto A = matrix_a<Space::device>(n, n, dA, ldda);
  const Info* const pivots = ipiv.given(n);
  const auto B = matrix_b<Space::device>(n, nrhs, dB, lddb);
  return run_to_completion([&](Queue& queue) {
    dense::prepare_trsm(queue, n);
    dense::getrs(queue, op, A, dense::Permutation(queue, pivots, n), B);
    return 0;
  });
}

/// Factors the m by n matrix A as P L U, with partial pivoting, as LAPACK's getrf does. A matrix
/// that is larger than the device's free memory passes through it in slabs.
///
/// A     Gets L, without its unit diagonal, and U.
/// lda   At least max(1, m).
/// ipiv  Gets min(m, n) pivots: row i was interchanged with row ipiv[i - 1].
/// info  Gets the first i for which U(i, i) is exactly zero. The factors are complete all the same.
/// @api magma_?getrf
template <Scalar T>
Status getrf(magma_int_t m, magma_int_t n, T* A, magma_int_t lda, magma_int_t* ipiv,
             InfoOut /*info*/) {
  return factor<Space::host>(m, n, A, lda, {true, ipiv});
}

/// The same, for any `ngpu`. It uses the current device alone.
/// @api magma_?getrf_m
template <Scalar T>
Status getrf_m(magma_int_t ngpu, magma_int_t m, magma_int_t n, T* A, magma_int_t lda,
               magma_int_t* ipiv, InfoOut /*info*/) {
  ignore(ngpu);
  return factor<Space::host>(m, n, A, lda, {true, ipiv});
}

/// magma_?getrf for a matrix in device memory.
/// @api magma_?getrf_gpu
template <Scalar T>
Status getrf_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, magma_int_t* ipiv,
                 InfoOut /*info*/) {
  return factor<Space::device>(m, n, dA, ldda, {true, ipiv});
}

/// The same, without any of the work on the CPU.
/// @api magma_?getrf_native
template <Scalar T>
Status getrf_native(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, magma_int_t* ipiv,
                    InfoOut /*info*/) {
  return factor<Space::device>(m, n, dA, ldda, {true, ipiv}, true);
}

/// Factors dA as L U, without interchanges. The factors after a zero pivot mean nothing.
/// @api magma_?getrf_nopiv_gpu
template <Scalar T>
Status getrf_nopiv_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, InfoOut /*info*/) {
  return factor<Space::device>(m, n, dA, ldda, {});
}

/// Solves op(A) X = B with the factors and pivots that magma_?getrf_gpu left. X replaces the n by
/// nrhs matrix dB.
/// @api magma_?getrs_gpu
template <Scalar T>
Status getrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda,
                 magma_int_t* ipiv, T* dB, magma_int_t lddb, InfoOut /*info*/) {
  return solve(trans, n, nrhs, dA, ldda, {true, ipiv}, dB, lddb);
}

/// The same with the factors of magma_?getrf_nopiv_gpu.
/// @api magma_?getrs_nopiv_gpu
template <Scalar T>
Status getrs_nopiv_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, T* dA,
                       magma_int_t ldda, T* dB, magma_int_t lddb, InfoOut /*info*/) {
  return solve(trans, n, nrhs, dA, ldda, {}, dB, lddb);
}

/// Factors A as magma_?getrf does and, unless it is singular, replaces B with the X of A X = B.
/// @api magma_?gesv
template <Scalar T>
Status gesv(magma_int_t n, magma_int_t nrhs, T* A, magma_int_t lda, magma_int_t* ipiv, T* B,
            magma_int_t ldb, InfoOut /*info*/) {
  return factor_and_solve<Space::host>(n, nrhs, A, lda, {true, ipiv}, B, ldb);
}

/// The same for matrices in device memory.
/// @api magma_?gesv_gpu
template <Scalar T>
Status gesv_gpu(magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda, magma_int_t* ipiv, T* dB,
                magma_int_t lddb, InfoOut /*info*/) {
  return factor_and_solve<Space::device>(n, nrhs, dA, ldda, {true, ipiv}, dB, lddb);
}

/// The same without interchanges.
/// @api magma_?gesv_nopiv_gpu
template <Scalar T>
Status gesv_nopiv_gpu(magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda, T* dB,
                      magma_int_t lddb, InfoOut /*info*/) {
  return factor_and_solve<Space::device>(n, nrhs, dA, ldda, {}, dB, lddb);
}

/// Replaces the factors that magma_?getrf_gpu left with the inverse of the matrix. If U(i, i) is
/// zero, info is the first such i and nothing changes. `dwork` is not used, and `lwork` need only
/// be 0 or more.
/// @api magma_?getri_gpu
template <Scalar T>
Status getri_gpu(magma_int_t n, T* dA, magma_int_t ldda, magma_int_t* ipiv, T* dwork,
                 magma_int_t lwork, InfoOut /*info*/) {
  require(n >= 0, "n");
  const auto A = matrix_a<Space::device>(n, n, dA, ldda);
  const Info* const pivots = PivotArray{true, ipiv}.given(n);
  ignore(dwork);
  require(lwork >= 0, "lwork");
  return run_to_completion(
      [&](Queue& queue) { return dense::getri(queue, A, dense::Permutation(queue, pivots, n)); });
}

/// The width of the panels in which an m by n matrix is factored.
/// @api magma_get_?getrf_nb
template <Scalar T>
magma_int_t get_getrf_nb(magma_int_t m, magma_int_t n) {
  return narrow<magma_int_t>(tuning::dense_plan(Algorithm::getrf, Space::device, m, n).nb);
}

/// 1, since magma_?getri_gpu needs no workspace. Callers allocate n times this.
/// @api magma_get_?getri_nb
template <Scalar T>
magma_int_t get_getri_nb(magma_int_t n) {
  ignore(n);
  return 1;
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/getrf.inc"
