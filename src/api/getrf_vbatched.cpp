// LU of matrices of different sizes. `m`, `n` and `ldda` are device arrays with an entry for each
// matrix, and sizes may be zero. All else is as for the routines of one size.
// @header magma_?vbatched.h
#include <string_view>

#include "src/api/batched_call.hpp"
#include "src/api/surveyed.hpp"
#include "src/lu/getrf.hpp"

namespace tephra::api {
namespace {

/// The arguments that all forms share.
template <Scalar T>
struct Problem {
  const Info* m;
  const Info* n;
  T** pointers;
  const Info* ld;
  lu::Pivoting<T> pivoting;
  std::string_view pivots_name;  ///< Empty if there are no interchanges.
  Index count;

  /// Reads the sizes back, checks them, and factors.
  Status check_and_factor(magma_queue_t queue) const {
    require(queue != nullptr || count <= 0, "queue");
    OnQueue on(queue);
    Surveyed survey(*on, count, {m, "m"}, {n, "n"}, {ld, "ldda"});
    survey.require_ld();
    return run(queue, survey.most_rows(), survey.most_cols(),
               [&](Queue& own) { lu::getrf(own, survey, pointers, pivoting); });
  }

  Status factor(magma_queue_t queue, Index max_m, Index max_n) const {
    return run(queue, max_m, max_n, [&](Queue& on) {
      lu::getrf(on, Batch<T>::variable(pointers, m, n, ld, max_m, max_n, count), pivoting);
    });
  }

  template <class Work>
  Status run(magma_queue_t queue, Index max_m, Index max_n, Work work) const {
    require_sizes({{max_m, "max_m"}, {max_n, "max_n"}});
    const bool has_elements = max_m > 0 && max_n > 0;
    BatchedCall call(count);
    call.array(m, "m");
    call.array(n, "n");
    call.array(pointers, "dA_array", has_elements);
    call.array(ld, "ldda");
    call.array(pivoting.pivots.arrays, pivots_name, has_elements && !pivots_name.empty());
    call.array(pivoting.tolerance_of, "dtol_array", pivoting.tolerance_of != nullptr);
    call.array(pivoting.info, "info_array");
    return call.run(queue, work);
  }
};

/// magma_?getrf_batched for matrices of different sizes. It reads the sizes back to check them, so
/// it waits for the queue and cannot be captured in a graph.
/// @api magma_?getrf_vbatched
template <Scalar T>
Status getrf_vbatched(magma_int_t* m, magma_int_t* n, T** dA_array, magma_int_t* ldda,
                      magma_int_t** ipiv_array, magma_int_t* info_array, magma_int_t batchCount,
                      magma_queue_t queue) {
  return Problem<T>{m, n, dA_array, ldda, {{ipiv_array}, info_array}, "ipiv_array", batchCount}
      .check_and_factor(queue);
}

/// magma_?getrf_vbatched for a caller who knows that no size exceeds `max_m` or `max_n`. It trusts
/// the sizes, does not wait, and can be captured in a graph. It does not use `minmn`, `max_minmn`,
/// `max_mxn`, `nb`, `recnb` or `pivinfo_array`.
/// @api magma_?getrf_vbatched_max_nocheck
template <Scalar T>
Status getrf_vbatched_max_nocheck(magma_int_t* m, magma_int_t* n, magma_int_t* minmn,
                                  magma_int_t max_m, magma_int_t max_n, magma_int_t max_minmn,
                                  magma_int_t max_mxn, magma_int_t nb, magma_int_t recnb,
                                  T** dA_array, magma_int_t* ldda, magma_int_t** ipiv_array,
                                  magma_int_t** pivinfo_array, magma_int_t* info_array,
                                  magma_int_t batchCount, magma_queue_t queue) {
  ignore(minmn, max_minmn, max_mxn, nb, recnb, pivinfo_array);
  return Problem<T>{m, n, dA_array, ldda, {{ipiv_array}, info_array}, "ipiv_array", batchCount}
      .factor(queue, max_m, max_n);
}

/// magma_?getrf_vbatched_max_nocheck with a workspace, of which it needs none. If `*lwork` is
/// negative, the call is a query: it sets that to 0 bytes, and the arrays and the queue may be
/// null.
/// @api magma_?getrf_vbatched_max_nocheck_work
template <Scalar T>
Status getrf_vbatched_max_nocheck_work(magma_int_t* m, magma_int_t* n, magma_int_t max_m,
                                       magma_int_t max_n, magma_int_t max_minmn,
                                       magma_int_t max_mxn, T** dA_array, magma_int_t* ldda,
                                       magma_int_t** dipiv_array, magma_int_t* info_array,
                                       void* work, magma_int_t* lwork, magma_int_t batchCount,
                                       magma_queue_t queue) {
  ignore(max_minmn, max_mxn, work);
  require(lwork != nullptr, "lwork");
  if (*lwork < 0) {
    *lwork = 0;
    return MAGMA_SUCCESS;
  }
  return Problem<T>{m, n, dA_array, ldda, {{dipiv_array}, info_array}, "dipiv_array", batchCount}
      .factor(queue, max_m, max_n);
}

/// magma_?getrf_vbatched without interchanges.
/// @api magma_?getrf_nopiv_vbatched
template <Scalar T>
Status getrf_nopiv_vbatched(magma_int_t* m, magma_int_t* n, T** dA_array, magma_int_t* ldda,
                            magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue) {
  return Problem<T>{m, n, dA_array, ldda, {{}, info_array}, {}, batchCount}.check_and_factor(queue);
}

/// magma_?getrf_nopiv_vbatched with static pivoting: a pivot whose |re| + |im| is under the
/// tolerance is replaced by the tolerance, with the sign of its real part.
///
/// dtol_array  An absolute tolerance for each matrix, in device memory; or null.
/// eps         The tolerance of all, if that array is null.
/// info_array  Gets the number of pivots that were replaced in each matrix.
/// @api magma_?getrf_nopiv_expert_vbatched
template <Scalar T>
Status getrf_nopiv_expert_vbatched(magma_int_t* m, magma_int_t* n, T** dA_array, magma_int_t* ldda,
                                   Real<T>* dtol_array, Real<T> eps, magma_int_t* info_array,
                                   magma_int_t batchCount, magma_queue_t queue) {
  const lu::Pivoting<T> pivoting{{}, info_array, true, eps, dtol_array};
  return Problem<T>{m, n, dA_array, ldda, pivoting, {}, batchCount}.check_and_factor(queue);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/getrf_vbatched.inc"
