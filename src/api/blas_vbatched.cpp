// Variable-size batched BLAS. Sizes, leading dimensions and increments are device arrays with an
// entry for each problem, and are never written. Any size may be zero, and a matrix with no rows
// may have a leading dimension of zero. Otherwise the rules are those of the fixed-size routines.
//
// A `_max_nocheck` routine takes upper bounds on the sizes, trusts the arrays, and can be captured
// in a graph. The others read the sizes back to check them, and so wait for the queue.
// @header magma_?vbatched.h
#include <algorithm>
#include <vector>

#include "control/runtime/backend.hpp"
#include "src/api/blas_call.hpp"
#include "src/api/surveyed.hpp"
#include "src/blas/blas.hpp"

namespace tephra::api {
namespace {

/// One dimension of every matrix.
struct Extent {
  const Info* of;
  Index most;
};

/// Matrices that op turns into `rows` by `cols` ones.
template <Scalar T>
Batch<T> matrices(T const* const* array, Op op, Extent rows, Extent cols, const Info* ld,
                  Index count) {
  if (op != Op::none) {
    std::swap(rows, cols);
  }
  return Batch<T>::variable(writable(array), rows.of, cols.of, ld, rows.most, cols.most, count);
}

/// Looks at the arrays of a checked form.
class Checker {
 public:
  Checker(magma_queue_t queue, Index count) : count_(count), on_(queue) {
    BatchedCall(count).checked(queue);
  }

  /// Of matrices that op turns into `rows` by `cols` ones.
  Surveyed survey(Op op, CallerArray rows, CallerArray cols, CallerArray ld) {
    return {*on_, count_, op == Op::none ? rows : cols, op == Op::none ? cols : rows, ld};
  }

  void increments(const Info* array, std::string_view name) {
    if (count_ == 0) {
      return;
    }
    require(array != nullptr, name);
    std::vector<Info> values(count_);
    backend().copy({values.data(), 0, array, 0, values.size() * sizeof(Info), 1}, on_->stream());
    on_->sync();
    require(std::ranges::count(values, 0) == 0, name);
  }

 private:
  Index count_;
  OnQueue on_;
};

/// The most columns that op leaves a matrix with.
Index inner_size(Op op, const Survey& A) {
  return op == Op::none ? A.most_cols() : A.most_rows();
}

/// Checks a rank-k or, with two `Factors`, a rank-2k update, and calls
/// `update(queue, uplo, op, A, B, C)`.
template <Scalar T, int Factors, class Update>
void rank_update(Symmetry symmetry, magma_uplo_t uplo, magma_trans_t trans, const Info* n,
                 const Info* k, T alpha, T const* const* dA_array, const Info* ldda,
                 T const* const* dB_array, const Info* lddb, T** dC_array, const Info* lddc,
                 Index count, magma_queue_t queue, Update update) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  const Op op = to_rank_k_op<T>(trans, symmetry);
  Checker check(queue, count);
  const Surveyed result = check.survey(Op::none, {n, "n"}, {n, "n"}, {lddc, "lddc"});
  const Surveyed factor = check.survey(op, {n, "n"}, {k, "k"}, {ldda, "ldda"});
  factor.require_ld();
  if constexpr (Factors == 2) {
    check.survey(op, {n, "n"}, {k, "k"}, {lddb, "lddb"}).require_ld();
  }
  result.require_ld();

  const Extent order{n, result.most_rows()};
  const Extent rank{k, inner_size(op, factor)};
  const Batch<T> C = matrices<T>(dC_array, Op::none, order, order, lddc, count);
  const bool reads = rank.most > 0 && !(alpha == T(0));
  run_blas(queue, C,
           {{dA_array, "dA_array", reads},
            {dB_array, "dB_array", reads && Factors == 2},
            {dC_array, "dC_array"},
            {n, "n"},
            {k, "k"},
            {ldda, "ldda"},
            {lddb, "lddb", Factors == 2},
            {lddc, "lddc"}},
           [&](Queue& on) {
             update(on, triangle, op, matrices(dA_array, op, order, rank, ldda, count),
                    matrices(dB_array, op, order, rank, lddb, count), C);
           });
}

/// C = alpha op(A) op(B) + beta C, where C is m by n and op(A) is m by k. A problem with k = 0
/// still scales its C.
/// @api magmablas_?gemm_vbatched_max_nocheck
template <Scalar T>
void gemm_vbatched_max_nocheck(magma_trans_t transA, magma_trans_t transB, magma_int_t* m,
                               magma_int_t* n, magma_int_t* k, T alpha, T const* const* dA_array,
                               magma_int_t* ldda, T const* const* dB_array, magma_int_t* lddb,
                               T beta, T** dC_array, magma_int_t* lddc, magma_int_t max_m,
                               magma_int_t max_n, magma_int_t max_k, magma_int_t batchCount,
                               magma_queue_t queue) {
  const Op op_a = to_op(transA, "transA");
  const Op op_b = to_op(transB, "transB");
  require_sizes({{max_m, "max_m"}, {max_n, "max_n"}, {max_k, "max_k"}});
  const Batch<T> A = matrices(dA_array, op_a, {m, max_m}, {k, max_k}, ldda, batchCount);
  const Batch<T> B = matrices(dB_array, op_b, {k, max_k}, {n, max_n}, lddb, batchCount);
  const Batch<T> C = matrices<T>(dC_array, Op::none, {m, max_m}, {n, max_n}, lddc, batchCount);
  const bool reads = max_k > 0 && !(alpha == T(0));
  run_blas(queue, C,
           {{m, "m"},
            {n, "n"},
            {k, "k"},
            {dA_array, "dA_array", reads},
            {ldda, "ldda"},
            {dB_array, "dB_array", reads},
            {lddb, "lddb"},
            {dC_array, "dC_array"},
            {lddc, "lddc"}},
           [&](Queue& on) { blas::gemm(on, op_a, op_b, alpha, A, B, beta, C); });
}

/// The same, checked.
/// @api magmablas_?gemm_vbatched
template <Scalar T>
void gemm_vbatched(magma_trans_t transA, magma_trans_t transB, magma_int_t* m, magma_int_t* n,
                   magma_int_t* k, T alpha, T const* const* dA_array, magma_int_t* ldda,
                   T const* const* dB_array, magma_int_t* lddb, T beta, T** dC_array,
                   magma_int_t* lddc, magma_int_t batchCount, magma_queue_t queue) {
  const Op op_a = to_op(transA, "transA");
  const Op op_b = to_op(transB, "transB");
  Checker check(queue, batchCount);
  const Surveyed C = check.survey(Op::none, {m, "m"}, {n, "n"}, {lddc, "lddc"});
  const Surveyed A = check.survey(op_a, {m, "m"}, {k, "k"}, {ldda, "ldda"});
  A.require_ld();
  check.survey(op_b, {k, "k"}, {n, "n"}, {lddb, "lddb"}).require_ld();
  C.require_ld();
  gemm_vbatched_max_nocheck(transA, transB, m, n, k, alpha, dA_array, ldda, dB_array, lddb, beta,
                            dC_array, lddc, narrow<Info>(C.most_rows()),
                            narrow<Info>(C.most_cols()), narrow<Info>(inner_size(op_a, A)),
                            batchCount, queue);
}

/// y = alpha op(A) x + beta y, where A is m by n. An increment may be negative, but not zero. If m
/// or n is zero, y stays as it is.
/// @api magmablas_?gemv_vbatched_max_nocheck
template <Scalar T>
void gemv_vbatched_max_nocheck(magma_trans_t trans, magma_int_t* m, magma_int_t* n, T alpha,
                               T** dA_array, magma_int_t* ldda, T** dx_array, magma_int_t* incx,
                               T beta, T** dy_array, magma_int_t* incy, magma_int_t batchCount,
                               magma_int_t max_m, magma_int_t max_n, magma_queue_t queue) {
  const Op op = to_op(trans, "trans");
  require_sizes({{max_m, "max_m"}, {max_n, "max_n"}});
  const Extent rows{m, max_m};
  const Extent cols{n, max_n};
  const Extent one{nullptr, 1};
  const Batch<T> A = matrices<T>(dA_array, Op::none, rows, cols, ldda, batchCount);
  const Batch<T> x =
      matrices<T>(dx_array, Op::none, one, op == Op::none ? cols : rows, incx, batchCount);
  const Batch<T> y =
      matrices<T>(dy_array, Op::none, one, op == Op::none ? rows : cols, incy, batchCount);
  const bool reads = !(alpha == T(0));
  run_blas(queue, A,
           {{m, "m"},
            {n, "n"},
            {dA_array, "dA_array", reads},
            {ldda, "ldda"},
            {dx_array, "dx_array", reads},
            {incx, "incx"},
            {dy_array, "dy_array"},
            {incy, "incy"}},
           [&](Queue& on) { blas::gemv(on, op, alpha, A, x, beta, y); });
}

/// The same, checked.
/// @api magmablas_?gemv_vbatched
template <Scalar T>
void gemv_vbatched(magma_trans_t trans, magma_int_t* m, magma_int_t* n, T alpha, T** dA_array,
                   magma_int_t* ldda, T** dx_array, magma_int_t* incx, T beta, T** dy_array,
                   magma_int_t* incy, magma_int_t batchCount, magma_queue_t queue) {
  to_op(trans, "trans");
  Checker check(queue, batchCount);
  const Surveyed A = check.survey(Op::none, {m, "m"}, {n, "n"}, {ldda, "ldda"});
  A.require_ld();
  check.increments(incx, "incx");
  check.increments(incy, "incy");
  gemv_vbatched_max_nocheck(trans, m, n, alpha, dA_array, ldda, dx_array, incx, beta, dy_array,
                            incy, batchCount, narrow<Info>(A.most_rows()),
                            narrow<Info>(A.most_cols()), queue);
}

/// Overwrites the m by n matrix B with the X of op(A) X = alpha B, or on the right of
/// X op(A) = alpha B, where A is triangular. It substitutes, and inverts no part of A.
/// @api magmablas_?trsm_vbatched_max_nocheck
template <Scalar T>
void trsm_vbatched_max_nocheck(magma_side_t side, magma_uplo_t uplo, magma_trans_t transA,
                               magma_diag_t diag, magma_int_t max_m, magma_int_t max_n,
                               magma_int_t* m, magma_int_t* n, T alpha, T** dA_array,
                               magma_int_t* ldda, T** dB_array, magma_int_t* lddb,
                               magma_int_t batchCount, magma_queue_t queue) {
  const TriangleOptions options(side, uplo, transA, diag);
  require_sizes({{max_m, "max_m"}, {max_n, "max_n"}});
  const Extent order = options.side == Side::left ? Extent{m, max_m} : Extent{n, max_n};
  const Batch<T> A = matrices<T>(dA_array, Op::none, order, order, ldda, batchCount);
  const Batch<T> B = matrices<T>(dB_array, Op::none, {m, max_m}, {n, max_n}, lddb, batchCount);
  run_blas(queue, B,
           {{m, "m"},
            {n, "n"},
            {dA_array, "dA_array", !(alpha == T(0))},
            {ldda, "ldda"},
            {dB_array, "dB_array"},
            {lddb, "lddb"}},
           [&](Queue& on) {
             blas::trsm(on, options.side, options.uplo, options.op, options.diag, alpha, A, B);
           });
}

/// The same without the bounds. It reads m and n back, and trusts the leading dimensions.
/// @api magmablas_?trsm_vbatched_nocheck
template <Scalar T>
void trsm_vbatched_nocheck(magma_side_t side, magma_uplo_t uplo, magma_trans_t transA,
                           magma_diag_t diag, magma_int_t* m, magma_int_t* n, T alpha, T** dA_array,
                           magma_int_t* ldda, T** dB_array, magma_int_t* lddb,
                           magma_int_t batchCount, magma_queue_t queue) {
  Checker check(queue, batchCount);
  const Surveyed B = check.survey(Op::none, {m, "m"}, {n, "n"}, {});
  trsm_vbatched_max_nocheck(side, uplo, transA, diag, narrow<Info>(B.most_rows()),
                            narrow<Info>(B.most_cols()), m, n, alpha, dA_array, ldda, dB_array,
                            lddb, batchCount, queue);
}

/// The same, checked.
/// @api magmablas_?trsm_vbatched
template <Scalar T>
void trsm_vbatched(magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag,
                   magma_int_t* m, magma_int_t* n, T alpha, T** dA_array, magma_int_t* ldda,
                   T** dB_array, magma_int_t* lddb, magma_int_t batchCount, magma_queue_t queue) {
  const TriangleOptions options(side, uplo, transA, diag);
  Checker check(queue, batchCount);
  const Surveyed B = check.survey(Op::none, {m, "m"}, {n, "n"}, {lddb, "lddb"});
  const CallerArray order{options.side == Side::left ? m : n, {}};
  check.survey(Op::none, order, order, {ldda, "ldda"}).require_ld();
  B.require_ld();
  trsm_vbatched_max_nocheck(side, uplo, transA, diag, narrow<Info>(B.most_rows()),
                            narrow<Info>(B.most_cols()), m, n, alpha, dA_array, ldda, dB_array,
                            lddb, batchCount, queue);
}

/// A triangle of C = alpha op(A) op(A)^H + beta C, where op(A) is n by k. The diagonal is real.
/// @api magmablas_[sd]syrk_vbatched magmablas_[cz]herk_vbatched
template <Scalar T>
void herk_vbatched(magma_uplo_t uplo, magma_trans_t trans, magma_int_t* n, magma_int_t* k,
                   Real<T> alpha, T const* const* dA_array, magma_int_t* ldda, Real<T> beta,
                   T** dC_array, magma_int_t* lddc, magma_int_t batchCount, magma_queue_t queue) {
  rank_update<T, 1>(Symmetry::hermitian, uplo, trans, n, k, alpha, dA_array, ldda, nullptr, nullptr,
                    dC_array, lddc, batchCount, queue,
                    [&](Queue& on, Uplo triangle, Op op, Batch<T> A, Batch<T> /*B*/, Batch<T> C) {
                      blas::herk(on, triangle, op, alpha, A, beta, C);
                    });
}

/// A triangle of C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C, where op(A) is n by k.
/// @api magmablas_?syr2k_vbatched
template <Scalar T>
void syr2k_vbatched(magma_uplo_t uplo, magma_trans_t trans, magma_int_t* n, magma_int_t* k, T alpha,
                    T const* const* dA_array, magma_int_t* ldda, T const* const* dB_array,
                    magma_int_t* lddb, T beta, T** dC_array, magma_int_t* lddc,
                    magma_int_t batchCount, magma_queue_t queue) {
  rank_update<T, 2>(Symmetry::symmetric, uplo, trans, n, k, alpha, dA_array, ldda, dB_array, lddb,
                    dC_array, lddc, batchCount, queue,
                    [&](Queue& on, Uplo triangle, Op op, Batch<T> A, Batch<T> B, Batch<T> C) {
                      blas::syr2k(on, triangle, op, alpha, A, B, beta, C);
                    });
}

/// A triangle of C = alpha op(A) op(B)^H + conj(alpha) op(B) op(A)^H + beta C, where op(A) is n by
/// k. The diagonal is real.
/// @api magmablas_[cz]her2k_vbatched
template <Scalar T>
void her2k_vbatched(magma_uplo_t uplo, magma_trans_t trans, magma_int_t* n, magma_int_t* k, T alpha,
                    T const* const* dA_array, magma_int_t* ldda, T const* const* dB_array,
                    magma_int_t* lddb, Real<T> beta, T** dC_array, magma_int_t* lddc,
                    magma_int_t batchCount, magma_queue_t queue) {
  rank_update<T, 2>(Symmetry::hermitian, uplo, trans, n, k, alpha, dA_array, ldda, dB_array, lddb,
                    dC_array, lddc, batchCount, queue,
                    [&](Queue& on, Uplo triangle, Op op, Batch<T> A, Batch<T> B, Batch<T> C) {
                      blas::her2k(on, triangle, op, alpha, A, B, beta, C);
                    });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/blas_vbatched.inc"
