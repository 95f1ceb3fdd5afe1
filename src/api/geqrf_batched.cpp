// Batched QR.
// @header magma_?batched.h
#include <string_view>

#include "control/core/view.hpp"
#include "control/runtime/workspace.hpp"
#include "src/api/boundary.hpp"
#include "src/api/on_queue.hpp"
#include "src/qr/geqrf.hpp"

namespace tephra::api {
namespace {

/// The arguments that the two forms share.
template <Scalar T>
struct Problem {
  Batch<T> A;
  Batch<T> tau;
  Info* info;

  Problem(Index m, Index n, T** dA_array, Index lda, T** dtau_array, Info* info_array, Index count)
      : A(Batch<T>::from_pointers(dA_array, m, n, lda, count)),
        tau(Batch<T>::from_pointers(dtau_array, lesser(m, n), 1, lesser(m, n), count)),
        info(info_array) {}

  [[nodiscard]] bool empty() const { return A.rows == 0 || A.cols == 0 || A.count <= 0; }

  /// In the order of the parameters. A query uses no arrays and no queue.
  void check(std::string_view lda_name, bool query, magma_queue_t queue) const {
    require(A.rows >= 0, "m");
    require(A.cols >= 0, "n");
    require(A.pointers != nullptr || query || empty(), "dA_array");
    require(A.ld >= greater<Index>(1, A.rows), lda_name);
    require(tau.pointers != nullptr || query || empty(), "dtau_array");
    require(info != nullptr || query || A.count <= 0, "info_array");
    require(A.count >= 0, "batchCount");
    require(queue != nullptr || query || A.count == 0, "queue");
  }

  [[nodiscard]] size_t workspace(const Queue& queue) const {
    const DeviceLimits* device = qr::limits_of(queue);
    return empty() ? 0 : qr::geqrf_workspace<T>(device, A.rows, A.cols, A.count);
  }

  void factor(Queue& queue, void* work) const {
    if (A.count == 0) {
      return;
    }
    const bool wait = must_wait_for(queue, {{empty() ? nullptr : A.pointers, "dA_array"},
                                            {empty() ? nullptr : tau.pointers, "dtau_array"},
                                            {info, "info_array"}});
    qr::geqrf(queue, A, tau, info, work);
    if (wait) {
      queue.sync();
    }
  }
};

/// Factors each of `batchCount` m by n matrices as A = Q R, as LAPACK's geqrf does.
///
/// dA_array    Pointers to the matrices, in device memory. Each is left with R on and above its
///             diagonal, and below it the vectors of the reflectors whose product is Q.
/// lda         Their leading dimension, at least max(1, m).
/// dtau_array  Pointers to device vectors, which get the min(m, n) scalars of the reflectors.
/// info_array  Gets a zero for each matrix: QR cannot fail.
///
/// The work runs in the order of the queue, and can be captured in a graph. The three arrays may
/// be in device or pinned memory. If any is pinned, the call waits for its work, except under
/// capture, where the arrays must outlive the graph.
///
/// Returns 0, minus the position of an illegal argument, or MAGMA_ERR_DEVICE_ALLOC if there is no
/// room for workspace. Those failures leave all data as it was.
/// @api magma_?geqrf_batched
template <Scalar T>
Status geqrf_batched(magma_int_t m, magma_int_t n, T** dA_array, magma_int_t lda, T** dtau_array,
                     magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue) {
  const Problem<T> problem(m, n, dA_array, lda, dtau_array, info_array, batchCount);
  problem.check("lda", false, queue);
  OnQueue on(queue);
  const Scratch work(*on, problem.workspace(*on));
  problem.factor(*on, work.data());
  return MAGMA_SUCCESS;
}

/// magma_?geqrf_batched in the caller's workspace: it allocates no device memory.
///
/// device_work   Device memory of any alignment and content; null if none is needed.
/// device_lwork  Its size in bytes; too few return -8. If negative, the call is a query: it only
///               sets the size needed, which is under 2 GiB. The arrays may then be null, and so
///               may the queue, in which case the answer is for the current device.
/// @api magma_?geqrf_batched_work
template <Scalar T>
Status geqrf_batched_work(magma_int_t m, magma_int_t n, T** dA_array, magma_int_t ldda,
                          T** dtau_array, magma_int_t* info_array, void* device_work,
                          magma_int_t* device_lwork, magma_int_t batchCount, magma_queue_t queue) {
  const bool query = device_lwork != nullptr && *device_lwork < 0;
  const Problem<T> problem(m, n, dA_array, ldda, dtau_array, info_array, batchCount);
  problem.check("ldda", query, queue);
  require(device_lwork != nullptr, "device_lwork");
  OnQueue on(queue);
  const auto needed = narrow<magma_int_t>(static_cast<Index>(problem.workspace(*on)));
  if (query) {
    *device_lwork = needed;
    return MAGMA_SUCCESS;
  }
  require(*device_lwork >= needed, "device_lwork");
  require(device_work != nullptr || needed == 0, "device_work");
  problem.factor(*on, device_work);
  return MAGMA_SUCCESS;
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/geqrf_batched.inc"
