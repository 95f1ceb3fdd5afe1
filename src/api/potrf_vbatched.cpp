// Cholesky factorization of matrices of different orders.
// @header magma_?vbatched.h
#include "src/api/batched_call.hpp"
#include "src/api/surveyed.hpp"
#include "src/cholesky/cholesky.hpp"

namespace tephra::api {
namespace {

/// magma_?potrf_vbatched for a caller who vouches for the sizes: it does not read them back, so it
/// can be captured in a graph, and waits only if an array is pinned.
///
/// max_n  At least the largest order.
/// @api magma_?potrf_vbatched_max_nocheck
template <Scalar T>
Status potrf_vbatched_max_nocheck(magma_uplo_t uplo, magma_int_t* n, T** dA_array,
                                  magma_int_t* ldda, magma_int_t* info_array,
                                  magma_int_t batchCount, magma_int_t max_n, magma_queue_t queue) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  BatchedCall call(batchCount);
  call.array(n, "n");
  call.array(dA_array, "dA_array", max_n != 0);
  call.array(ldda, "ldda");
  call.array(info_array, "info_array");
  require_sizes({{batchCount, "batchCount"}, {max_n, "max_n"}});
  const auto A = Batch<T>::variable(dA_array, n, n, ldda, max_n, max_n, batchCount);
  return call.run(queue, [&](Queue& on) { cholesky::potrf(on, triangle, A, info_array); });
}

/// magma_?potrf_batched with an order and a leading dimension for each matrix.
///
/// n     The orders, in device memory. Zero is legal, and the matrix's pointer is then not used.
/// ldda  The leading dimensions, in device memory, each at least its matrix's order.
///
/// It reads both arrays back to check them, so it waits for the queue's earlier work, and returns
/// MAGMA_ERR_NOT_SUPPORTED under graph capture.
/// @api magma_?potrf_vbatched
template <Scalar T>
Status potrf_vbatched(magma_uplo_t uplo, magma_int_t* n, T** dA_array, magma_int_t* ldda,
                      magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue) {
  to_uplo(uplo, "uplo");
  OnQueue on(queue);
  const Surveyed survey(*on, batchCount, {n, "n"}, {n, "n"}, {ldda, "ldda"});
  survey.require_ld();
  return potrf_vbatched_max_nocheck(uplo, n, dA_array, ldda, info_array, batchCount,
                                    narrow<magma_int_t>(survey.most_rows()), queue);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/potrf_vbatched.inc"
