// QR with column pivoting of one matrix. Waiting, arrays and `info` are as for the LU routines.
// These take their workspace from the library's pool, so the caller's is never used.
// @header magma_?.h
#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"
#include "src/api/workspace.hpp"
#include "src/dense/pivoted_qr.hpp"

namespace tephra::api {
namespace {

using hybrid::Algorithm;

/// The six parameters that all forms start with. A query needs no arrays.
template <Space Where, Scalar T>
struct Problem {
  Problem(Workspace<T> workspace, Index m, Index n, T* data, Index ld, Info* pivots, T* scalars)
      : jpvt(pivots), tau(scalars) {
    require(m >= 0, "m");
    require(n >= 0, "n");
    A = matrix_a<Where>(m, n, workspace.or_unused(data), ld);
    require(workspace.query() || jpvt != nullptr || n == 0, "jpvt");
    require(workspace.query() || tau != nullptr || A.empty(), "tau");
  }

  Status operator()(Queue& queue) const {
    dense::geqp3(queue, hybrid::plan_for(Algorithm::geqp3, A), A, jpvt, tau);
    return MAGMA_SUCCESS;
  }

  Matrix<T, Where> A;
  Info* jpvt;
  T* tau;
};

template <Scalar T>
Status factor_on_host(Index m, Index n, T* A, Index lda, Info* jpvt, T* tau, T* work, Index lwork) {
  const Workspace<T> workspace{work, lwork};
  const Problem<Space::host, T> problem(workspace, m, n, A, lda, jpvt, tau);
  const Index least = problem.A.empty() ? 1 : (is_complex<T> ? n : 3 * n) + 1;
  return workspace.answers(least, least) ? MAGMA_SUCCESS : run_to_completion(problem);
}

template <Scalar T>
Status factor_on_device(Index m, Index n, T* dA, Index ldda, Info* jpvt, T* tau, Index lwork) {
  const Problem<Space::device, T> problem({}, m, n, dA, ldda, jpvt, tau);
  require(lwork >= 0, "lwork");
  return run_to_completion(problem);
}

/// Factors an m by n matrix as A P = Q R, as LAPACK's geqp3 does. Each step takes the column of
/// which the most is left, so that the diagonal of R falls in size. A matrix that is larger than
/// the device's free memory is factored by the CPU.
///
/// A      Gets R, and below it the reflectors whose product is Q.
/// lda    At least max(1, m).
/// jpvt   n numbers. A column whose number is not zero is pinned: such columns come first, in their
///        order. On return column j of A P is column jpvt[j - 1] of A, counted from 1.
/// tau    Gets min(m, n) scalars.
/// lwork  At least 3 n + 1, or 1 if A is empty. If it is -1, the call only sets work[0] to that
///        size, and the other arrays may be null.
/// @api magma_[sd]geqp3
template <Scalar T>
Status geqp3(magma_int_t m, magma_int_t n, T* A, magma_int_t lda, magma_int_t* jpvt, T* tau,
             T* work, magma_int_t lwork, InfoOut /*info*/) {
  return factor_on_host(m, n, A, lda, jpvt, tau, work, lwork);
}

/// Factors an m by n matrix as A P = Q R, as LAPACK's geqp3 does. See magma_dgeqp3, but here n + 1
/// is enough for `lwork`. `rwork` may be null.
/// @api magma_[cz]geqp3
template <Scalar T>
Status geqp3(magma_int_t m, magma_int_t n, T* A, magma_int_t lda, magma_int_t* jpvt, T* tau,
             T* work, magma_int_t lwork, Real<T>* rwork, InfoOut /*info*/) {
  ignore(rwork);
  return factor_on_host(m, n, A, lda, jpvt, tau, work, lwork);
}

/// magma_?geqp3 for a matrix in device memory. `jpvt` is on the host, and `tau` on the device or
/// the host. `dwork` may be null, and `lwork` anything but negative: there is no query.
/// @api magma_[sd]geqp3_gpu
template <Scalar T>
Status geqp3_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, magma_int_t* jpvt, T* tau,
                 T* dwork, magma_int_t lwork, InfoOut /*info*/) {
  ignore(dwork);
  return factor_on_device(m, n, dA, ldda, jpvt, tau, lwork);
}

/// magma_?geqp3 for a matrix in device memory. See magma_dgeqp3_gpu. `rwork` may be null.
/// @api magma_[cz]geqp3_gpu
template <Scalar T>
Status geqp3_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, magma_int_t* jpvt, T* tau,
                 T* dwork, magma_int_t lwork, Real<T>* rwork, InfoOut /*info*/) {
  ignore(dwork, rwork);
  return factor_on_device(m, n, dA, ldda, jpvt, tau, lwork);
}

/// The same in the order of a queue. It waits for the queue, since `jpvt` is on the host.
///
/// If *lwork_host or *lwork_device is negative, the call only sets them to sizes in bytes: zero and
/// one element. All arrays and the queue may then be null. Otherwise any sizes are accepted.
/// @api magma_?geqp3_expert_gpu_work
template <Scalar T>
Status geqp3_expert_gpu_work(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda,
                             magma_int_t* jpvt, T* tau, void* host_work, magma_int_t* lwork_host,
                             void* device_work, magma_int_t* lwork_device, InfoOut /*info*/,
                             magma_queue_t queue) {
  ignore(host_work, device_work);
  require(lwork_host != nullptr, "lwork_host");
  require(lwork_device != nullptr, "lwork_device");
  if (*lwork_host < 0 || *lwork_device < 0) {
    *lwork_host = 0;
    *lwork_device = sizeof(T);
    return MAGMA_SUCCESS;
  }
  return Problem<Space::device, T>({}, m, n, dA, ldda, jpvt, tau)(able_to_wait(*OnQueue(queue)));
}

/// The width of the panels in which an m by n matrix is factored.
/// @api magma_get_?geqp3_nb
template <Scalar T>
magma_int_t get_geqp3_nb(magma_int_t m, magma_int_t n) {
  return narrow<magma_int_t>(tuning::dense_plan(Algorithm::geqp3, Space::device, m, n).nb);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/geqp3.inc"
