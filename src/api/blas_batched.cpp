// Batched BLAS. Each routine does to `batchCount` problems of one size what its namesake in BLAS or
// LAPACK does to one. The work runs in the order of the queue, and can be captured in a graph.
//
// Matrices are in device memory, and results do not overlap each other or any input. The arrays of
// pointers may be in device or pinned memory. If any is pinned, the call waits for its work, except
// under capture. An illegal argument goes to magma_xerbla, and leaves all data as it was.
// @header magma_?batched.h
#include "src/api/blas_call.hpp"
#include "src/blas/blas.hpp"

namespace tephra::api {
namespace {

/// Matrices that op turns into `rows` by `cols` ones.
template <Scalar T>
Batch<T> matrices(T const* const* array, Op op, Index rows, Index cols, Index ld,
                  std::string_view ld_name, Index count) {
  const bool plain = op == Op::none;
  require(ld >= greater<Index>(1, plain ? rows : cols), ld_name);
  return Batch<T>::from_pointers(writable(array), plain ? rows : cols, plain ? cols : rows, ld,
                                 count);
}

template <Scalar T>
Batch<T> vectors(T const* const* array, Index length, Index inc, std::string_view inc_name,
                 Index count) {
  require(inc != 0, inc_name);
  return Batch<T>::from_pointers(writable(array), 1, length, inc, count);
}

/// Makes `batch` a strided one. Null is legal for data that is not `used`.
template <Scalar T>
void set_stride(Batch<T>& batch, const T* first, Index stride, bool used, std::string_view name) {
  require(first != nullptr || !used || batch.rows == 0 || batch.cols == 0 || batch.count <= 0,
          name);
  batch.base = const_cast<T*>(first);
  batch.stride = stride;
}

template <Scalar T>
struct Gemm {
  Op op_a;
  Op op_b;
  Batch<T> A;
  Batch<T> B;
  Batch<T> C;
  T alpha;
  T beta;

  static Gemm of(magma_trans_t transA, magma_trans_t transB, Index m, Index n, Index k, T alpha,
                 T const* const* A, Index lda, T const* const* B, Index ldb, T beta, T** C,
                 Index ldc, Index count) {
    const Op op_a = to_op(transA, "transA");
    const Op op_b = to_op(transB, "transB");
    require_sizes({{m, "m"}, {n, "n"}, {k, "k"}});
    return {op_a,
            op_b,
            matrices(A, op_a, m, k, lda, "ldda", count),
            matrices(B, op_b, k, n, ldb, "lddb", count),
            matrices<T>(C, Op::none, m, n, ldc, "lddc", count),
            alpha,
            beta};
  }

  [[nodiscard]] bool reads_factors() const {
    return !(alpha == T(0)) && lesser(A.rows, A.cols) > 0 && lesser(B.rows, B.cols) > 0;
  }
  void operator()(Queue& queue) const { blas::gemm(queue, op_a, op_b, alpha, A, B, beta, C); }
};

template <Scalar T>
struct Gemv {
  Op op;
  Batch<T> A;
  Batch<T> x;
  Batch<T> y;
  T alpha;
  T beta;

  static Gemv of(magma_trans_t trans, Index m, Index n, T alpha, T const* const* A, Index lda,
                 T const* const* x, Index incx, T beta, T** y, Index incy, Index count) {
    const Op op = to_op(trans, "trans");
    require_sizes({{m, "m"}, {n, "n"}});
    return {op,
            matrices(A, Op::none, m, n, lda, "ldda", count),
            vectors(x, op == Op::none ? n : m, incx, "incx", count),
            vectors<T>(y, op == Op::none ? m : n, incy, "incy", count),
            alpha,
            beta};
  }

  [[nodiscard]] bool writes() const { return A.rows > 0 && A.cols > 0; }
  [[nodiscard]] bool reads_factors() const { return writes() && !(alpha == T(0)); }
  void operator()(Queue& queue) const { blas::gemv(queue, op, alpha, A, x, beta, y); }
};

/// Calls blas::trsm or blas::trmm.
template <Scalar T, class Routine>
void triangular(Routine routine, TriangleOptions options, Index m, Index n, T alpha, T** dA_array,
                Index ldda, T** dB_array, Index lddb, Index count, magma_queue_t queue) {
  require_sizes({{m, "m"}, {n, "n"}});
  const Index order = options.side == Side::left ? m : n;
  const Batch<T> A = matrices<T>(dA_array, Op::none, order, order, ldda, "ldda", count);
  const Batch<T> B = matrices<T>(dB_array, Op::none, m, n, lddb, "lddb", count);
  run_blas(queue, B, {{dA_array, "dA_array", !(alpha == T(0))}, {dB_array, "dB_array"}},
           [&](Queue& on) {
             routine(on, options.side, options.uplo, options.op, options.diag, alpha, A, B);
           });
}

/// Calls blas::herk or blas::syrk.
template <Scalar T, class Factor, class Routine>
void rank_k(Routine routine, Symmetry symmetry, magma_uplo_t uplo, magma_trans_t trans, Index n,
            Index k, Factor alpha, T const* const* dA_array, Index ldda, Factor beta, T** dC_array,
            Index lddc, Index count, magma_queue_t queue) {
  const Uplo triangle = to_uplo(uplo, "uplo");
  const Op op = to_rank_k_op<T>(trans, symmetry);
  require_sizes({{n, "n"}, {k, "k"}});
  const Batch<T> A = matrices(dA_array, op, n, k, ldda, "ldda", count);
  const Batch<T> C = matrices<T>(dC_array, Op::none, n, n, lddc, "lddc", count);
  run_blas(queue, C,
           {{dA_array, "dA_array", k > 0 && !(alpha == Factor(0))}, {dC_array, "dC_array"}},
           [&](Queue& on) { routine(on, triangle, op, alpha, A, beta, C); });
}

/// C = alpha op(A) op(B) + beta C, where C is m by n and op(A) is m by k. With k = 0 or alpha = 0
/// it only scales C, and with beta = 0 it does not read C.
/// @api magma_?gemm_batched magmablas_?gemm_batched
template <Scalar T>
void gemm_batched(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                  magma_int_t k, T alpha, T const* const* dA_array, magma_int_t ldda,
                  T const* const* dB_array, magma_int_t lddb, T beta, T** dC_array,
                  magma_int_t lddc, magma_int_t batchCount, magma_queue_t queue) {
  const auto gemm = Gemm<T>::of(transA, transB, m, n, k, alpha, dA_array, ldda, dB_array, lddb,
                                beta, dC_array, lddc, batchCount);
  run_blas(queue, gemm.C,
           {{dA_array, "dA_array", gemm.reads_factors()},
            {dB_array, "dB_array", gemm.reads_factors()},
            {dC_array, "dC_array"}},
           gemm);
}

/// magma_?gemm_batched on matrices that start a stride apart. A factor's stride may be zero.
/// @api magmablas_?gemm_batched_strided
template <Scalar T>
void gemm_batched_strided(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n,
                          magma_int_t k, T alpha, T const* dA, magma_int_t ldda,
                          magma_int_t strideA, T const* dB, magma_int_t lddb, magma_int_t strideB,
                          T beta, T* dC, magma_int_t lddc, magma_int_t strideC,
                          magma_int_t batchCount, magma_queue_t queue) {
  auto gemm = Gemm<T>::of(transA, transB, m, n, k, alpha, nullptr, ldda, nullptr, lddb, beta,
                          nullptr, lddc, batchCount);
  set_stride(gemm.A, dA, strideA, gemm.reads_factors(), "dA");
  set_stride(gemm.B, dB, strideB, gemm.reads_factors(), "dB");
  set_stride(gemm.C, dC, strideC, true, "dC");
  run_blas(queue, gemm.C, {}, gemm);
}

/// y = alpha op(A) x + beta y, where A is m by n. An increment may be negative, but not zero. If m
/// or n is zero, y stays as it is.
/// @api magmablas_?gemv_batched
template <Scalar T>
void gemv_batched(magma_trans_t trans, magma_int_t m, magma_int_t n, const T alpha,
                  T const* const* dA_array, magma_int_t ldda, T const* const* dx_array,
                  magma_int_t incx, const T beta, T** dy_array, magma_int_t incy,
                  magma_int_t batchCount, magma_queue_t queue) {
  const auto gemv = Gemv<T>::of(trans, m, n, alpha, dA_array, ldda, dx_array, incx, beta, dy_array,
                                incy, batchCount);
  run_blas(queue, gemv.A,
           {{dA_array, "dA_array", gemv.reads_factors()},
            {dx_array, "dx_array", gemv.reads_factors()},
            {dy_array, "dy_array"}},
           gemv);
}

/// The same on matrices and vectors that start a stride apart.
/// @api magmablas_?gemv_batched_strided
template <Scalar T>
void gemv_batched_strided(magma_trans_t trans, magma_int_t m, magma_int_t n, const T alpha,
                          const T* dA, magma_int_t ldda, magma_int_t strideA, const T* dx,
                          magma_int_t incx, magma_int_t stridex, const T beta, T* dy,
                          magma_int_t incy, magma_int_t stridey, magma_int_t batchCount,
                          magma_queue_t queue) {
  auto gemv = Gemv<T>::of(trans, m, n, alpha, nullptr, ldda, nullptr, incx, beta, nullptr, incy,
                          batchCount);
  set_stride(gemv.A, dA, strideA, gemv.reads_factors(), "dA");
  set_stride(gemv.x, dx, stridex, gemv.reads_factors(), "dx");
  set_stride(gemv.y, dy, stridey, gemv.writes(), "dy");
  run_blas(queue, gemv.A, {}, gemv);
}

/// Overwrites the m by n matrix B with the X of op(A) X = alpha B, or on the right of
/// X op(A) = alpha B, where A is triangular. It substitutes, and inverts no part of A.
/// @api magmablas_?trsm_batched
template <Scalar T>
void trsm_batched(magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag,
                  magma_int_t m, magma_int_t n, T alpha, T** dA_array, magma_int_t ldda,
                  T** dB_array, magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue) {
  triangular(blas::trsm<T>, {side, uplo, transA, diag}, m, n, alpha, dA_array, ldda, dB_array, lddb,
             batchCount, queue);
}

/// B = alpha op(A) B, or on the right B = alpha B op(A), where B is m by n and A is triangular.
/// @api magmablas_?trmm_batched
template <Scalar T>
void trmm_batched(magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag,
                  magma_int_t m, magma_int_t n, T alpha, T** dA_array, magma_int_t ldda,
                  T** dB_array, magma_int_t lddb, magma_int_t batchCount, magma_queue_t queue) {
  triangular(blas::trmm<T>, {side, uplo, transA, diag}, m, n, alpha, dA_array, ldda, dB_array, lddb,
             batchCount, queue);
}

/// A triangle of C = alpha op(A) op(A)^T + beta C, where op(A) is n by k.
/// @api magmablas_?syrk_batched
template <Scalar T>
void syrk_batched(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k, T alpha,
                  T const* const* dA_array, magma_int_t ldda, T beta, T** dC_array,
                  magma_int_t lddc, magma_int_t batchCount, magma_queue_t queue) {
  rank_k(blas::syrk<T>, Symmetry::symmetric, uplo, trans, n, k, alpha, dA_array, ldda, beta,
         dC_array, lddc, batchCount, queue);
}

/// A triangle of C = alpha op(A) op(A)^H + beta C, where op(A) is n by k. The diagonal is real.
/// @api magmablas_[cz]herk_batched
template <Scalar T>
void herk_batched(magma_uplo_t uplo, magma_trans_t trans, magma_int_t n, magma_int_t k,
                  Real<T> alpha, T const* const* dA_array, magma_int_t ldda, Real<T> beta,
                  T** dC_array, magma_int_t lddc, magma_int_t batchCount, magma_queue_t queue) {
  rank_k(blas::herk<T>, Symmetry::hermitian, uplo, trans, n, k, alpha, dA_array, ldda, beta,
         dC_array, lddc, batchCount, queue);
}

/// Copies the m by n matrix A to B: its lower or upper triangle, or all of it for MagmaFull.
/// @api magmablas_?lacpy_batched
template <Scalar T>
void lacpy_batched(magma_uplo_t uplo, magma_int_t m, magma_int_t n, T const* const* dAarray,
                   magma_int_t ldda, T** dBarray, magma_int_t lddb, magma_int_t batchCount,
                   magma_queue_t queue) {
  const Uplo part = to_part(uplo);
  require_sizes({{m, "m"}, {n, "n"}});
  const Batch<T> A = matrices(dAarray, Op::none, m, n, ldda, "ldda", batchCount);
  const Batch<T> B = matrices<T>(dBarray, Op::none, m, n, lddb, "lddb", batchCount);
  run_blas(queue, B, {{dAarray, "dAarray"}, {dBarray, "dBarray"}},
           [&](Queue& on) { blas::lacpy(on, part, A, B); });
}

/// Sets the diagonal of the m by n matrix A to `diag`, and to `offdiag` what lies below it, above
/// it, or for MagmaFull on both sides.
/// @api magmablas_?laset_batched
template <Scalar T>
void laset_batched(magma_uplo_t uplo, magma_int_t m, magma_int_t n, T offdiag, T diag, T** dAarray,
                   magma_int_t ldda, magma_int_t batchCount, magma_queue_t queue) {
  const Uplo part = to_part(uplo);
  require_sizes({{m, "m"}, {n, "n"}});
  const Batch<T> A = matrices<T>(dAarray, Op::none, m, n, ldda, "ldda", batchCount);
  run_blas(queue, A, {{dAarray, "dAarray"}},
           [&](Queue& on) { blas::laset(on, part, offdiag, diag, A); });
}

/// Copies the transpose of the m by n matrix A to AT, without conjugating it.
/// @api magmablas_?transpose_batched
template <Scalar T>
void transpose_batched(magma_int_t m, magma_int_t n, T** dA_array, magma_int_t ldda, T** dAT_array,
                       magma_int_t lddat, magma_int_t batchCount, magma_queue_t queue) {
  require_sizes({{m, "m"}, {n, "n"}});
  const Batch<T> A = matrices<T>(dA_array, Op::none, m, n, ldda, "ldda", batchCount);
  const Batch<T> AT = matrices<T>(dAT_array, Op::transpose, m, n, lddat, "lddat", batchCount);
  run_blas(queue, AT, {{dA_array, "dA_array"}, {dAT_array, "dAT_array"}},
           [&](Queue& on) { blas::transpose(on, Op::transpose, A, AT); });
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/blas_batched.inc"
