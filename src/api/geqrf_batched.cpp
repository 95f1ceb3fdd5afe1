// Batched QR.
// @header magma_?batched.h
#include <string_view>

#include "control/runtime/workspace.hpp"
#include "src/api/batched_call.hpp"
#include "src/qr/geqrf.hpp"

namespace tephra::api {
namespace {

/// The arguments that the two forms start with.
template <Scalar T>
struct Problem {
  Problem(BatchedCall& call, Index m, Index n, T** dA_array, Index ld, std::string_view ld_name,
          T** dtau_array, Info* info_array) {
    require_sizes({{m, "m"}, {n, "n"}});
    A = call.matrices(m, n, dA_array, "dA_array", ld, ld_name);
    tau = call.vectors(lesser(m, n), dtau_array, "dtau_array");
    info = call.array(info_array, "info_array");
  }

  [[nodiscard]] size_t workspace(const Queue& queue) const {
    const bool empty = A.rows == 0 || A.cols == 0 || A.count == 0;
    return empty ? 0 : qr::geqrf_workspace<T>(qr::limits_of(queue), A.rows, A.cols, A.count);
  }

  Batch<T> A;
  Batch<T> tau;
  Info* info;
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
  BatchedCall call(batchCount);
  const Problem<T> problem(call, m, n, dA_array, lda, "lda", dtau_array, info_array);
  return call.run(queue, [&](Queue& on) {
    const Scratch work(on, problem.workspace(on));
    qr::geqrf(on, problem.A, problem.tau, problem.info, work.data());
  });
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
  BatchedCall call(batchCount, query);
  const Problem<T> problem(call, m, n, dA_array, ldda, "ldda", dtau_array, info_array);
  require(device_lwork != nullptr, "device_lwork");
  const auto needed =
      narrow<magma_int_t>(static_cast<Index>(problem.workspace(*OnQueue(call.checked(queue)))));
  if (query) {
    *device_lwork = needed;
    return MAGMA_SUCCESS;
  }
  require(*device_lwork >= needed, "device_lwork");
  require(device_work != nullptr || needed == 0, "device_work");
  return call.run(
      queue, [&](Queue& on) { qr::geqrf(on, problem.A, problem.tau, problem.info, device_work); });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/geqrf_batched.inc"
