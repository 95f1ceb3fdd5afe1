// Solvers in mixed precision. They scale A, factor it in single precision, on tensor cores where
// that pays, and refine each column of X until |b - A x| <= sqrt(n) 2^-53 |A| |x| in the infinity
// norm. If that fails, they overwrite A with its factors in double precision, and solve with those.
//
// B is not changed, and X is apart from it. `dworkd` has room for n nrhs elements, and `dworks` for
// n (n + nrhs). `iter` gets the steps of refinement, or the reason for double precision:
//
//    -1  there are more than max(64, n / 6) right-hand sides, which makes that faster
//    -2  the norm of A or an element of B is not finite
//    -3  the factorization in single precision failed
//   -31  refinement did not converge
// @header magma_?.h
#include "src/dense/mixed.hpp"

#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"

namespace tephra::api {
namespace {

template <Scalar T>
Matrix<T> system_matrix(Index n, Index nrhs, T* dA, Index ldda) {
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  return matrix_a<Space::device>(n, n, dA, ldda);
}

/// Checks the arguments from dB on, which join those in `system`.
template <Scalar T>
Status solve(dense::MixedSystem<T> system, Index nrhs, T* dB, Index lddb, T* dX, Index lddx,
             T* dworkd, Single<T>* dworks, magma_int_t* iter) {
  const Index n = system.A.rows;
  system.B = matrix_b<Space::device>(n, nrhs, dB, lddb);
  require(dX != dB || system.B.empty(), "dX");
  system.X = to_matrix<Space::device>(n, nrhs, dX, "dX", lddx, "lddx");
  system.doubles = dworkd;
  system.singles = dworks;
  require(dworkd != nullptr || system.B.empty(), "dworkd");
  require(dworks != nullptr || system.B.empty(), "dworks");
  require(iter != nullptr, "iter");
  *iter = 0;
  if (system.B.empty()) {
    return 0;
  }
  return run_to_completion([&](Queue& queue) { return dense::solve_mixed(queue, system, *iter); });
}

/// Solves op(A) X = B by LU, where A is n by n. `ipiv`, on the host, and `dipiv`, on the device,
/// both get the n interchanges of the last factorization. A positive `info` is the number of a
/// pivot that is zero in double precision, and then there is no X.
/// @api magma_[d]sgesv_gpu magma_[z]cgesv_gpu
template <Scalar T>
Status gesv_mixed(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda,
                  magma_int_t* ipiv, magma_int_t* dipiv, T* dB, magma_int_t lddb, T* dX,
                  magma_int_t lddx, T* dworkd, Single<T>* dworks, magma_int_t* iter,
                  InfoOut /*info*/) {
  const Op op = to_op(trans, "trans");
  const Matrix<T> A = system_matrix(n, nrhs, dA, ldda);
  require(ipiv != nullptr || n == 0, "ipiv");
  require(dipiv != nullptr || n == 0, "dipiv");
  return solve<T>({.op = op, .A = A, .ipiv = ipiv, .pivots = dipiv}, nrhs, dB, lddb, dX, lddx,
                  dworkd, dworks, iter);
}

/// Solves A X = B by Cholesky, given one triangle of the n by n matrix A = A^H. A positive `info`
/// is the order of a leading block that is not positive definite, and then there is no X.
/// @api magma_[d]sposv_gpu magma_[z]cposv_gpu
template <Scalar T>
Status posv_mixed(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda,
                  T* dB, magma_int_t lddb, T* dX, magma_int_t lddx, T* dworkd, Single<T>* dworks,
                  magma_int_t* iter, InfoOut /*info*/) {
  const Uplo stored = to_uplo(uplo, "uplo");
  return solve<T>({.stored = stored, .A = system_matrix(n, nrhs, dA, ldda)}, nrhs, dB, lddb, dX,
                  lddx, dworkd, dworks, iter);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/mixed.inc"
