// The singular value decomposition of a batch. Arrays, ordering and errors are as for
// magma_?geqrf_batched.
// @header magma_?batched.h
#include "src/api/batched_call.hpp"
#include "src/svd/gesvj.hpp"

namespace tephra::api {
namespace {

bool wants_vectors(magma_vec_t job, std::string_view name) {
  require(job == MagmaNoVec || job == MagmaVec || job == MagmaSomeVec, name);
  return job != MagmaNoVec;
}

/// Computes A = U diag(S) V^H for each m by n matrix, by one-sided Jacobi rotations. With
/// k = min(m, n), U is m by k and V is n by k. Their columns are orthonormal whatever the rank.
///
/// jobu, jobv  MagmaVec or MagmaSomeVec to compute U, or V. With MagmaNoVec its array may be null.
/// dA_array    Not written, unless m >= n and the same matrices are given as U.
/// dS_array    Each gets k singular values, in descending order.
/// dV_array    Each gets V, not its adjoint.
/// info_array  Gets 0; 1 if the matrix holds a NaN or an infinity, and its S is then NaN; or 2 if
///             the iteration has not converged.
/// @api magma_?gesvj_batched
template <Scalar T>
Status gesvj_batched(magma_vec_t jobu, magma_vec_t jobv, magma_int_t m, magma_int_t n, T** dA_array,
                     magma_int_t ldda, Real<T>** dS_array, T** dU_array, magma_int_t lddu,
                     T** dV_array, magma_int_t lddv, magma_int_t* info_array,
                     magma_int_t batchCount, magma_queue_t queue) {
  const bool left = wants_vectors(jobu, "jobu");
  const bool right = wants_vectors(jobv, "jobv");
  require_sizes({{m, "m"}, {n, "n"}});
  const Index k = lesser(m, n);
  BatchedCall call(batchCount);
  const auto side = [&](bool wanted, Index rows, T** array, auto name, Index ld, auto ld_name) {
    const Batch<T> checked = call.matrices(wanted ? rows : 0, k, array, name, ld, ld_name);
    return wanted ? checked : Batch<T>{};
  };
  const Batch<T> A = call.matrices(m, n, dA_array, "dA_array", ldda, "ldda");
  const Batch<Real<T>> S = call.vectors(k, dS_array, "dS_array");
  const Batch<T> U = side(left, m, dU_array, "dU_array", lddu, "lddu");
  const Batch<T> V = side(right, n, dV_array, "dV_array", lddv, "lddv");
  Info* const info = call.array(info_array, "info_array");
  return call.run(queue, [&](Queue& on) { svd::gesvj<T>(on, A, {U, S, V}, info); });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/gesvj_batched.inc"
