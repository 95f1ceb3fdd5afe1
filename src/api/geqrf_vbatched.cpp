// QR of matrices of different sizes.
// @header magma_?vbatched.h
#include "src/api/batched_call.hpp"
#include "src/api/surveyed.hpp"
#include "src/qr/geqrf_variable.hpp"

namespace tephra::api {
namespace {

/// magma_?geqrf_batched where matrix i is m[i] by n[i], with leading dimension ldda[i]. Those three
/// are device arrays, and sizes may be zero. The call takes stock of them first, so it waits for
/// the queue and cannot be captured in a graph. MAGMA has no such routine.
/// @api magma_?geqrf_vbatched
template <Scalar T>
Status geqrf_vbatched(magma_int_t* m, magma_int_t* n, T** dA_array, magma_int_t* ldda,
                      T** dtau_array, magma_int_t* info_array, magma_int_t batchCount,
                      magma_queue_t queue) {
  BatchedCall call(batchCount);
  call.array(m, "m");
  call.array(n, "n");
  call.array(dA_array, "dA_array");
  call.array(ldda, "ldda");
  call.array(dtau_array, "dtau_array");
  call.array(info_array, "info_array");
  return call.run(queue, [&](Queue& on) {
    Surveyed survey(on, batchCount, {m, "m"}, {n, "n"}, {ldda, "ldda"});
    survey.require_ld();
    qr::geqrf_variable<T>(on, survey, dA_array, dtau_array, info_array);
  });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/geqrf_vbatched.inc"
