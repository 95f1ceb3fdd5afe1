// What follows a batched QR: forming Q, applying it, and least squares. Arrays, ordering and
// errors are as for magma_?geqrf_batched.
// @header magma_?batched.h
#include "control/runtime/workspace.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "src/api/batched_call.hpp"
#include "src/qr/gels.hpp"
#include "src/qr/geqrf.hpp"
#include "src/qr/q.hpp"

namespace tephra::api {
namespace {

/// Overwrites each m by n matrix with the first n columns of the product of the k reflectors that
/// geqrf left in its first k columns and in tau. m >= n >= k. Each info gets a zero. MAGMA has no
/// such routine.
/// @api magma_[sd]orgqr_batched magma_[cz]ungqr_batched
template <Scalar T>
Status ungqr_batched(magma_int_t m, magma_int_t n, magma_int_t k, T** dA_array, magma_int_t ldda,
                     T** dtau_array, magma_int_t* info_array, magma_int_t batchCount,
                     magma_queue_t queue) {
  require(m >= 0, "m");
  require(n >= 0 && n <= m, "n");
  require(k >= 0 && k <= n, "k");
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(m, n, dA_array, "dA_array", ldda, "ldda");
  const Batch<T> tau = call.vectors(k, dtau_array, "dtau_array");
  Info* const info = call.array(info_array, "info_array");
  return call.run(queue, [&](Queue& on) {
    const Scratch work(on, qr::ungqr_workspace(qr::limits_of(on), A, tau));
    qr::ungqr(on, A, tau, work.data());
    clear_info(on, info, batchCount);
  });
}

/// Overwrites each m by n matrix C with op(Q) C or C op(Q), where Q is the product of the k
/// reflectors that geqrf left in A and tau. A has m rows if Q is on the left, else n, and is not
/// written. For complex types op is MagmaNoTrans or MagmaConjTrans. Each info gets a zero.
///
/// lwork_device is the size of device_work in bytes, with the protocol of
/// magma_?geqrf_batched_work: if negative, the call only sets it, and too few return -12.
/// @api magma_[sd]ormqr_batched magma_[cz]unmqr_batched
template <Scalar T>
Status unmqr_batched(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                     magma_int_t k, T** dA_array, magma_int_t ldda, T** dtau_array, T** dC_array,
                     magma_int_t lddc, void* device_work, int64_t* lwork_device,
                     magma_int_t* dinfo_array, magma_int_t batchCount, magma_queue_t queue) {
  const Side where = to_side(side, "side");
  const Op op = to_adjoint_or_none<T>(trans);
  const magma_int_t order = where == Side::left ? m : n;
  const bool query = lwork_device != nullptr && *lwork_device < 0;
  const bool works = m > 0 && n > 0 && k > 0;
  require(m >= 0, "m");
  require(n >= 0, "n");
  require(k >= 0 && k <= order, "k");
  BatchedCall call(batchCount, query);
  const Batch<T> V = call.matrices(order, k, dA_array, "dA_array", ldda, "ldda", works);
  const Batch<T> tau = call.vectors(k, dtau_array, "dtau_array", works);
  const Batch<T> C = call.matrices(m, n, dC_array, "dC_array", lddc, "lddc", works);
  require(lwork_device != nullptr, "lwork_device");
  Info* const info = call.array(dinfo_array, "dinfo_array");

  const DeviceLimits* const device = qr::limits_of(*OnQueue(call.checked(queue)));
  const auto needed = static_cast<Index>(qr::unmqr_workspace(device, where, op, V, C));
  if (query) {
    *lwork_device = needed;
    return MAGMA_SUCCESS;
  }
  require(*lwork_device >= needed, "lwork_device");
  require(device_work != nullptr || needed == 0, "device_work");
  return call.run(queue, [&](Queue& on) {
    qr::unmqr(on, where, op, V, tau, C, device_work);
    clear_info(on, info, batchCount);
  });
}

/// Solves op(A) X = B for each m by n matrix A of full rank, as LAPACK's gels does: with the least
/// residual if op(A) is tall, and with the least norm if it is wide. For complex types op is
/// MagmaNoTrans or MagmaConjTrans. MAGMA has no such routine.
///
/// dA_array    Each is left with its QR factors if m >= n, else with its LQ factors.
/// dB_array    Matrices of max(m, n) rows. The right-hand sides are in their first rows, and so
///             are the solutions afterwards. Below a least-squares solution lies a vector whose
///             norm is the residual's.
/// info_array  Gets 0, or i if diagonal element i of the triangular factor is exactly zero. That B
///             is then left as it was. An A that is all zero has the solution zero, and info 0.
/// @api magma_?gels_batched
template <Scalar T>
Status gels_batched(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs,
                    T** dA_array, magma_int_t ldda, T** dB_array, magma_int_t lddb,
                    magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue) {
  const Op op = to_adjoint_or_none<T>(trans);
  require_sizes({{m, "m"}, {n, "n"}, {nrhs, "nrhs"}});
  BatchedCall call(batchCount);
  const Batch<T> A = call.matrices(m, n, dA_array, "dA_array", ldda, "ldda", nrhs > 0);
  const Batch<T> B = call.matrices(greater(m, n), nrhs, dB_array, "dB_array", lddb, "lddb");
  Info* const info = call.array(info_array, "info_array");
  return call.run(queue, [&](Queue& on) { qr::gels(on, op, A, B, info); });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/q_batched.inc"
