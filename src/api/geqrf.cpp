// QR and LQ of one matrix, their Q, and least squares. Waiting, arrays and `info` are as for the LU
// routines. Every variant leaves LAPACK's layout, and Q always comes from the reflectors and tau:
// dT, nb and wA are never used, and may be null. Workspace is not used either. If `lwork` is -1, a
// call only sets the first element of the workspace to a size that is enough, and the other arrays
// may be null.
// @header magma_?.h
#include <limits>

#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"
#include "src/api/workspace.hpp"
#include "src/dense/gels.hpp"
#include "src/dense/qr.hpp"
#include "src/hybrid/staging.hpp"

namespace tephra::api {
namespace {

using hybrid::Algorithm;

/// The routines that have no workspace.
template <Scalar T>
constexpr Workspace<T> no_workspace{nullptr, std::numeric_limits<Index>::max()};

template <Scalar T>
HostMatrix<T> to_tau(const T* tau, Index count) {
  require(tau != nullptr || count == 0, "tau");
  return hybrid::column_at<Space::host>(const_cast<T*>(tau), count);
}

enum class Use : bool { read, written };

/// Returns `work(queue, tau)` once it has finished, with a tau that is where the matrices are.
template <Space Where, Scalar T, class Work>
Status run_with(HostMatrix<T> tau, Use use, Work work) {
  return run_to_completion([&](Queue& queue) {
    if constexpr (Where == Space::host) {
      return work(queue, tau.data);
    } else {
      const hybrid::Temporary<T> on_device(queue, tau.rows);
      if (use == Use::read) {
        hybrid::copy(queue, tau, *on_device);
      }
      const Status status = work(queue, on_device->data);
      if (use == Use::written) {
        hybrid::copy(queue, *on_device, tau);
      }
      return status;
    }
  });
}

enum class Form : bool { qr, lq };

template <Space Where, Scalar T>
Status factor(Form form, Index m, Index n, T* data, Index ld, T* scalars,
              Workspace<T> workspace = no_workspace<T>) {
  require(m >= 0, "m");
  require(n >= 0, "n");
  const auto A = matrix_a<Where>(m, n, workspace.or_unused(data), ld);
  const auto tau = to_tau(workspace.or_unused(scalars), lesser(m, n));
  const Index least = form == Form::qr ? n : m;
  if (workspace.answers(A.empty() ? 0 : least, least)) {
    return MAGMA_SUCCESS;
  }
  return run_with<Where>(tau, Use::written, [&](Queue& queue, T* placed) {
    const hybrid::Plan plan = hybrid::plan_for(Algorithm::geqrf, A);
    form == Form::qr ? dense::geqrf(queue, plan, A, placed) : dense::gelqf(queue, plan, A, placed);
    return 0;
  });
}

template <Space Where, Scalar T>
Status form_q(Index m, Index n, Index k, T* data, Index ld, T* scalars) {
  require(m >= 0, "m");
  require(n >= 0 && n <= m, "n");
  require(k >= 0 && k <= n, "k");
  const auto A = matrix_a<Where>(m, n, data, ld);
  return run_with<Where>(to_tau(scalars, k), Use::read, [&](Queue& queue, T* tau) {
    dense::ungqr(queue, hybrid::plan_for(Algorithm::other, A), A, tau, k);
    return 0;
  });
}

template <Space Where, Scalar T>
Status apply_q(magma_side_t side, magma_trans_t trans, Index m, Index n, Index k, const T* a,
               Index lda, const T* scalars, T* c, Index ldc,
               Workspace<T> workspace = no_workspace<T>) {
  constexpr bool host = Where == Space::host;
  const Side where = to_side(side, "side");
  const Op op = to_adjoint_or_none<T>(trans);
  const Index order = where == Side::left ? m : n;
  const Index vectors = where == Side::left ? n : m;
  require(m >= 0, "m");
  require(n >= 0, "n");
  require(k >= 0 && k <= order, "k");
  const auto V = matrix_a<Where>(order, k, workspace.or_unused(a), lda);
  const auto tau = to_tau(workspace.or_unused(scalars), k);
  const auto C =
      to_matrix<Where>(m, n, workspace.or_unused(c), host ? "C" : "dC", ldc, host ? "ldc" : "lddc");
  if (workspace.answers(vectors, vectors)) {
    return MAGMA_SUCCESS;
  }
  return run_with<Where>(tau, Use::read, [&](Queue& queue, T* placed) {
    // Each element that is copied takes part in as many products as the lesser of these.
    const hybrid::Plan plan = hybrid::plan_for(Algorithm::other, Where, order, lesser(k, vectors));
    dense::unmqr(queue, plan, where, op, V, placed, C);
    return 0;
  });
}

template <Space Where, Scalar T>
Status solve(magma_trans_t trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb,
             Workspace<T> workspace) {
  const Op op = to_adjoint_or_none<T>(trans);
  require(m >= 0, "m");
  require(n >= 0, "n");
  require(nrhs >= 0, "nrhs");
  const auto A = matrix_a<Where>(m, n, workspace.or_unused(a), lda);
  const auto B = matrix_b<Where>(greater(m, n), nrhs, workspace.or_unused(b), ldb);
  if (workspace.answers(1, lesser(m, n) + greater(lesser(m, n), nrhs))) {
    return MAGMA_SUCCESS;
  }
  return run_to_completion([&](Queue& queue) {
    return dense::gels(queue, hybrid::plan_for(Algorithm::geqrf, A), op, A, B);
  });
}

/// Factors the m by n matrix A as Q R, as LAPACK's geqrf does. A matrix that is larger than the
/// device's free memory passes through it in slabs.
///
/// A      Gets R on and above its diagonal, and below it the vectors of the reflectors whose
///        product is Q.
/// lda    At least max(1, m).
/// tau    Gets the min(m, n) scalars of the reflectors.
/// lwork  At least n, or -1.
/// @api magma_?geqrf magma_?geqrf_ooc
template <Scalar T>
Status geqrf(magma_int_t m, magma_int_t n, T* A, magma_int_t lda, T* tau, T* work,
             magma_int_t lwork, InfoOut /*info*/) {
  return factor<Space::host>(Form::qr, m, n, A, lda, tau, {work, lwork});
}

/// magma_?geqrf for a matrix in device memory.
/// @api magma_?geqrf2_gpu
template <Scalar T>
Status geqrf2_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, T* tau, InfoOut /*info*/) {
  return factor<Space::device>(Form::qr, m, n, dA, ldda, tau);
}

/// The same. All of R is left in dA.
/// @api magma_?geqrf_gpu
template <Scalar T>
Status geqrf_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, T* tau, T* dT,
                 InfoOut /*info*/) {
  ignore(dT);
  return factor<Space::device>(Form::qr, m, n, dA, ldda, tau);
}

/// Factors the m by n matrix A as L Q, as LAPACK's gelqf does. A gets L on and below its diagonal,
/// and the reflectors in the rows above it. lwork is at least m, or -1.
/// @api magma_?gelqf
template <Scalar T>
Status gelqf(magma_int_t m, magma_int_t n, T* A, magma_int_t lda, T* tau, T* work,
             magma_int_t lwork, InfoOut /*info*/) {
  return factor<Space::host>(Form::lq, m, n, A, lda, tau, {work, lwork});
}

/// The same for a matrix in device memory.
/// @api magma_?gelqf_gpu
template <Scalar T>
Status gelqf_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, T* tau, T* work,
                 magma_int_t lwork, InfoOut /*info*/) {
  return factor<Space::device>(Form::lq, m, n, dA, ldda, tau, {work, lwork});
}

/// Overwrites the m by n matrix A with the first n columns of the product of the k reflectors that
/// geqrf left in its first k columns and in tau. m >= n >= k.
/// @api magma_[sd]orgqr2 magma_[cz]ungqr2
template <Scalar T>
Status ungqr2(magma_int_t m, magma_int_t n, magma_int_t k, T* A, magma_int_t lda, T* tau,
              InfoOut /*info*/) {
  return form_q<Space::host>(m, n, k, A, lda, tau);
}

/// The same for a matrix in device memory. tau may be in either memory.
/// @api magma_[sd]orgqr_gpu magma_[cz]ungqr_gpu
template <Scalar T>
Status ungqr_gpu(magma_int_t m, magma_int_t n, magma_int_t k, T* dA, magma_int_t ldda, T* tau,
                 T* dT, magma_int_t nb, InfoOut /*info*/) {
  ignore(dT, nb);
  return form_q<Space::device>(m, n, k, dA, ldda, tau);
}

/// Overwrites the m by n matrix C with op(Q) C or C op(Q), where Q is the product of the k
/// reflectors that geqrf left in A and tau.
///
/// trans  For complex types, MagmaNoTrans or MagmaConjTrans.
/// A      Has m rows if Q is on the left, else n. It is not written.
/// lwork  At least n if Q is on the left, else m; or -1.
/// @api magma_[sd]ormqr magma_[cz]unmqr
template <Scalar T>
Status unmqr(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
             T* A, magma_int_t lda, T* tau, T* C, magma_int_t ldc, T* work, magma_int_t lwork,
             InfoOut /*info*/) {
  return apply_q<Space::host>(side, trans, m, n, k, A, lda, tau, C, ldc, {work, lwork});
}

/// The same for matrices in device memory.
/// @api magma_[sd]ormqr_gpu magma_[cz]unmqr_gpu
template <Scalar T>
Status unmqr_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                 magma_int_t k, const T* dA, magma_int_t ldda, const T* tau, T* dC,
                 magma_int_t lddc, T* hwork, magma_int_t lwork, T* dT, magma_int_t nb,
                 InfoOut /*info*/) {
  ignore(dT, nb);
  return apply_q<Space::device>(side, trans, m, n, k, dA, ldda, tau, dC, lddc,
                                {hwork, lwork, "hwork"});
}

/// The same, without a workspace.
/// @api magma_[sd]ormqr2_gpu magma_[cz]unmqr2_gpu
template <Scalar T>
Status unmqr2_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,
                  magma_int_t k, T* dA, magma_int_t ldda, T* tau, T* dC, magma_int_t lddc,
                  const T* wA, magma_int_t ldwa, InfoOut /*info*/) {
  ignore(wA, ldwa);
  return apply_q<Space::device>(side, trans, m, n, k, dA, ldda, tau, dC, lddc);
}

/// Solves op(A) X = B for an m by n matrix A of full rank, as LAPACK's gels does: with the least
/// residual if op(A) is tall, and with the least norm if it is wide.
///
/// trans  For complex types, MagmaNoTrans or MagmaConjTrans.
/// A      Gets its QR factors if m >= n, else its LQ factors. If its largest element is near
///        overflow or underflow, they are those of a multiple of A.
/// B      Has max(m, n) rows. The right-hand sides are in its first rows, and so are the solutions
///        afterwards. Below a least-squares solution lies a vector whose norm is the residual's.
/// lwork  At least 1, or -1.
/// info   Gets the first i for which diagonal element i of the triangular factor is exactly zero. B
///        is then as it was. An A that is all zero has the solution zero, and info 0.
/// @api magma_?gels
template <Scalar T>
Status gels(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, T* A,
            magma_int_t lda, T* B, magma_int_t ldb, T* hwork, magma_int_t lwork, InfoOut /*info*/) {
  return solve<Space::host>(trans, m, n, nrhs, A, lda, B, ldb, {hwork, lwork, "hwork"});
}

/// The same for matrices in device memory.
/// @api magma_?gels_gpu
template <Scalar T>
Status gels_gpu(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, T* dA,
                magma_int_t ldda, T* dB, magma_int_t lddb, T* hwork, magma_int_t lwork,
                InfoOut /*info*/) {
  return solve<Space::device>(trans, m, n, nrhs, dA, ldda, dB, lddb, {hwork, lwork, "hwork"});
}

/// Finds the X of least residual in A X = B, from the factors that magma_?geqrf_gpu left of an m by
/// n matrix with m >= n. dB, lwork and info are as for magma_?gels, but nothing is rescaled.
/// @api magma_?geqrs_gpu
template <Scalar T>
Status geqrs_gpu(magma_int_t m, magma_int_t n, magma_int_t nrhs, const T* dA, magma_int_t ldda,
                 const T* tau, T* dT, T* dB, magma_int_t lddb, T* hwork, magma_int_t lwork,
                 InfoOut /*info*/) {
  ignore(dT);
  const Workspace<T> workspace{hwork, lwork, "hwork"};
  require(m >= 0, "m");
  require(n >= 0 && n <= m, "n");
  require(nrhs >= 0, "nrhs");
  const auto A = matrix_a<Space::device>(m, n, workspace.or_unused(dA), ldda);
  const auto scalars = to_tau(workspace.or_unused(tau), n);
  const auto B = matrix_b<Space::device>(m, nrhs, workspace.or_unused(dB), lddb);
  if (workspace.answers(1, nrhs)) {
    return MAGMA_SUCCESS;
  }
  return run_with<Space::device>(scalars, Use::read, [&](Queue& queue, T* placed) {
    return dense::geqrs(queue, hybrid::plan_for(Algorithm::other, A), A, placed, B);
  });
}

/// The width of the panels in which an m by n matrix is factored.
/// @api magma_get_?geqrf_nb
template <Scalar T>
magma_int_t get_geqrf_nb(magma_int_t m, magma_int_t n) {
  return narrow<magma_int_t>(tuning::dense_plan(Algorithm::geqrf, Space::device, m, n).nb);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/geqrf.inc"
