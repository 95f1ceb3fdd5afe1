// QR of matrices of different sizes.
// @header magma_?vbatched.h
#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"
#include "src/qr/geqrf_variable.hpp"

namespace tephra::api {
namespace {

/// magma_?geqrf_batched where matrix i is m[i] by n[i], with leading dimension ldda[i]. Those three
/// are device arrays, and sizes may be zero. The call reads them back, so it waits for the queue
/// first and cannot be captured in a graph. MAGMA has no such routine.
/// @api magma_?geqrf_vbatched
template <Scalar T>
Status geqrf_vbatched(magma_int_t* m, magma_int_t* n, T** dA_array, magma_int_t* ldda,
                      T** dtau_array, magma_int_t* info_array, magma_int_t batchCount,
                      magma_queue_t queue) {
  require(batchCount >= 0, "batchCount");
  if (batchCount == 0) {
    return MAGMA_SUCCESS;
  }
  require(queue != nullptr, "queue");
  OnQueue on(queue);
  const Sizes rows(*on, m, batchCount, "m");
  const Sizes cols(*on, n, batchCount, "n");
  require(dA_array != nullptr, "dA_array");
  Sizes(*on, ldda, batchCount, "ldda").require_to_hold(rows);
  require(dtau_array != nullptr, "dtau_array");
  require(info_array != nullptr, "info_array");

  const bool wait = must_wait_for(*on, {{m, "m"},
                                        {n, "n"},
                                        {dA_array, "dA_array"},
                                        {ldda, "ldda"},
                                        {dtau_array, "dtau_array"},
                                        {info_array, "info_array"}});
  qr::geqrf_variable(
      *on, Batch<T>::variable(dA_array, m, n, ldda, rows.largest(), cols.largest(), batchCount),
      dtau_array, info_array, rows.values(), cols.values());
  if (wait) {
    on->sync();
  }
  return MAGMA_SUCCESS;
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/geqrf_vbatched.inc"
