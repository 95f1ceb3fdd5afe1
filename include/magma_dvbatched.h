/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_DVBATCHED_H
#define MAGMA_DVBATCHED_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * Variable-size batched BLAS. Sizes, leading dimensions and increments are device arrays with an
 * entry for each problem, and are never written. Any size may be zero, and a matrix with no rows
 * may have a leading dimension of zero. Otherwise the rules are those of the fixed-size routines.
 * ---------------------------------------------------------------------------------------------- */

/** C = alpha op(A) op(B) + beta C, where C is m by n and op(A) is m by k. A problem with k = 0
 * still scales its C.
 *
 * On the device: m, n, k, ldda, lddb, lddc. On the device or pinned, with pointers to the device:
 * dA_array, dB_array, dC_array. */
void magmablas_dgemm_vbatched_max_nocheck(
    magma_trans_t transA, magma_trans_t transB, magma_int_t* m, magma_int_t* n, magma_int_t* k,
    double alpha, double const* const* dA_array, magma_int_t* ldda, double const* const* dB_array,
    magma_int_t* lddb, double beta, double** dC_array, magma_int_t* lddc, magma_int_t max_m,
    magma_int_t max_n, magma_int_t max_k, magma_int_t batchCount, magma_queue_t queue);

/** The same, checked.
 *
 * On the device: m, n, k, ldda, lddb, lddc. On the device or pinned, with pointers to the device:
 * dA_array, dB_array, dC_array. */
void magmablas_dgemm_vbatched(
    magma_trans_t transA, magma_trans_t transB, magma_int_t* m, magma_int_t* n, magma_int_t* k,
    double alpha, double const* const* dA_array, magma_int_t* ldda, double const* const* dB_array,
    magma_int_t* lddb, double beta, double** dC_array, magma_int_t* lddc, magma_int_t batchCount,
    magma_queue_t queue);

/** y = alpha op(A) x + beta y, where A is m by n. An increment may be negative, but not zero. If m
 * or n is zero, y stays as it is.
 *
 * On the device: m, n, ldda, incx, incy. On the device or pinned, with pointers to the device:
 * dA_array, dx_array, dy_array. */
void magmablas_dgemv_vbatched_max_nocheck(
    magma_trans_t trans, magma_int_t* m, magma_int_t* n, double alpha, double** dA_array,
    magma_int_t* ldda, double** dx_array, magma_int_t* incx, double beta, double** dy_array,
    magma_int_t* incy, magma_int_t batchCount, magma_int_t max_m, magma_int_t max_n,
    magma_queue_t queue);

/** The same, checked.
 *
 * On the device: m, n, ldda, incx, incy. On the device or pinned, with pointers to the device:
 * dA_array, dx_array, dy_array. */
void magmablas_dgemv_vbatched(
    magma_trans_t trans, magma_int_t* m, magma_int_t* n, double alpha, double** dA_array,
    magma_int_t* ldda, double** dx_array, magma_int_t* incx, double beta, double** dy_array,
    magma_int_t* incy, magma_int_t batchCount, magma_queue_t queue);

/** Overwrites the m by n matrix B with the X of op(A) X = alpha B, or on the right of
 * X op(A) = alpha B, where A is triangular. It substitutes, and inverts no part of A.
 *
 * On the device: m, n, ldda, lddb. On the device or pinned, with pointers to the device: dA_array,
 * dB_array. */
void magmablas_dtrsm_vbatched_max_nocheck(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag,
    magma_int_t max_m, magma_int_t max_n, magma_int_t* m, magma_int_t* n, double alpha,
    double** dA_array, magma_int_t* ldda, double** dB_array, magma_int_t* lddb,
    magma_int_t batchCount, magma_queue_t queue);

/** The same without the bounds. It reads m and n back, and trusts the leading dimensions.
 *
 * On the device: m, n, ldda, lddb. On the device or pinned, with pointers to the device: dA_array,
 * dB_array. */
void magmablas_dtrsm_vbatched_nocheck(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag, magma_int_t* m,
    magma_int_t* n, double alpha, double** dA_array, magma_int_t* ldda, double** dB_array,
    magma_int_t* lddb, magma_int_t batchCount, magma_queue_t queue);

/** The same, checked.
 *
 * On the device: m, n, ldda, lddb. On the device or pinned, with pointers to the device: dA_array,
 * dB_array. */
void magmablas_dtrsm_vbatched(
    magma_side_t side, magma_uplo_t uplo, magma_trans_t transA, magma_diag_t diag, magma_int_t* m,
    magma_int_t* n, double alpha, double** dA_array, magma_int_t* ldda, double** dB_array,
    magma_int_t* lddb, magma_int_t batchCount, magma_queue_t queue);

/** A triangle of C = alpha op(A) op(A)^H + beta C, where op(A) is n by k. The diagonal is real.
 *
 * On the device: n, k, ldda, lddc. On the device or pinned, with pointers to the device: dA_array,
 * dC_array. */
void magmablas_dsyrk_vbatched(
    magma_uplo_t uplo, magma_trans_t trans, magma_int_t* n, magma_int_t* k, double alpha,
    double const* const* dA_array, magma_int_t* ldda, double beta, double** dC_array,
    magma_int_t* lddc, magma_int_t batchCount, magma_queue_t queue);

/** A triangle of C = alpha op(A) op(B)^T + alpha op(B) op(A)^T + beta C, where op(A) is n by k.
 *
 * On the device: n, k, ldda, lddb, lddc. On the device or pinned, with pointers to the device:
 * dA_array, dB_array, dC_array. */
void magmablas_dsyr2k_vbatched(
    magma_uplo_t uplo, magma_trans_t trans, magma_int_t* n, magma_int_t* k, double alpha,
    double const* const* dA_array, magma_int_t* ldda, double const* const* dB_array,
    magma_int_t* lddb, double beta, double** dC_array, magma_int_t* lddc, magma_int_t batchCount,
    magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * QR of matrices of different sizes.
 * ---------------------------------------------------------------------------------------------- */

/** magma_dgeqrf_batched where matrix i is m[i] by n[i], with leading dimension ldda[i]. Those three
 * are device arrays, and sizes may be zero. The call takes stock of them first, so it waits for
 * the queue and cannot be captured in a graph. MAGMA has no such routine.
 *
 * On the device: m, n, ldda. On the device or pinned: info_array. On the device or pinned, with
 * pointers to the device: dA_array, dtau_array. Returns 0, minus the position of an illegal
 * argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dgeqrf_vbatched(
    magma_int_t* m, magma_int_t* n, double** dA_array, magma_int_t* ldda, double** dtau_array,
    magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * LU of matrices of different sizes. `m`, `n` and `ldda` are device arrays with an entry for each
 * matrix, and sizes may be zero. All else is as for the routines of one size.
 * ---------------------------------------------------------------------------------------------- */

/** magma_dgetrf_batched for matrices of different sizes. It reads the sizes back to check them, so
 * it waits for the queue and cannot be captured in a graph.
 *
 * On the device: m, n, ldda. On the device or pinned: info_array. On the device or pinned, with
 * pointers to the device: dA_array, ipiv_array. Returns 0, minus the position of an illegal
 * argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dgetrf_vbatched(
    magma_int_t* m, magma_int_t* n, double** dA_array, magma_int_t* ldda, magma_int_t** ipiv_array,
    magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

/** magma_dgetrf_vbatched for a caller who knows that no size exceeds `max_m` or `max_n`. It trusts
 * the sizes, does not wait, and can be captured in a graph. It does not use `minmn`, `max_minmn`,
 * `max_mxn`, `nb`, `recnb` or `pivinfo_array`.
 *
 * On the device: m, n, minmn, ldda. On the device or pinned: info_array. On the device or pinned,
 * with pointers to the device: dA_array, ipiv_array, pivinfo_array. Returns 0, minus the position
 * of an illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dgetrf_vbatched_max_nocheck(
    magma_int_t* m, magma_int_t* n, magma_int_t* minmn, magma_int_t max_m, magma_int_t max_n,
    magma_int_t max_minmn, magma_int_t max_mxn, magma_int_t nb, magma_int_t recnb,
    double** dA_array, magma_int_t* ldda, magma_int_t** ipiv_array, magma_int_t** pivinfo_array,
    magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

/** magma_dgetrf_vbatched_max_nocheck with a workspace, of which it needs none. If `*lwork` is
 * negative, the call is a query: it sets that to 0 bytes, and the arrays and the queue may be
 * null.
 *
 * On the device: m, n, ldda, work. On the device or pinned: info_array. On the device or pinned,
 * with pointers to the device: dA_array, dipiv_array. Returns 0, minus the position of an illegal
 * argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dgetrf_vbatched_max_nocheck_work(
    magma_int_t* m, magma_int_t* n, magma_int_t max_m, magma_int_t max_n, magma_int_t max_minmn,
    magma_int_t max_mxn, double** dA_array, magma_int_t* ldda, magma_int_t** dipiv_array,
    magma_int_t* info_array, void* work, magma_int_t* lwork, magma_int_t batchCount,
    magma_queue_t queue);

/** magma_dgetrf_vbatched without interchanges.
 *
 * On the device: m, n, ldda. On the device or pinned: info_array. On the device or pinned, with
 * pointers to the device: dA_array. Returns 0, minus the position of an illegal argument, or a
 * MAGMA_ERR_ code. */
magma_int_t magma_dgetrf_nopiv_vbatched(
    magma_int_t* m, magma_int_t* n, double** dA_array, magma_int_t* ldda, magma_int_t* info_array,
    magma_int_t batchCount, magma_queue_t queue);

/** magma_dgetrf_nopiv_vbatched with static pivoting: a pivot whose |re| + |im| is under the
 * tolerance is replaced by the tolerance, with the sign of its real part.
 *
 * dtol_array  An absolute tolerance for each matrix, in device memory; or null.
 * eps         The tolerance of all, if that array is null.
 * info_array  Gets the number of pivots that were replaced in each matrix.
 *
 * On the device: m, n, ldda, dtol_array. On the device or pinned: info_array. On the device or
 * pinned, with pointers to the device: dA_array. Returns 0, minus the position of an illegal
 * argument, or a MAGMA_ERR_ code. */
magma_int_t magma_dgetrf_nopiv_expert_vbatched(
    magma_int_t* m, magma_int_t* n, double** dA_array, magma_int_t* ldda, double* dtol_array,
    double eps, magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

/* ----------------------------------------------------------------------------------------------
 * Cholesky factorization of matrices of different orders.
 * ---------------------------------------------------------------------------------------------- */

/** magma_dpotrf_vbatched for a caller who vouches for the sizes: it does not read them back, so it
 * can be captured in a graph, and waits only if an array is pinned.
 *
 * max_n  At least the largest order.
 *
 * On the device: n, ldda. On the device or pinned: info_array. On the device or pinned, with
 * pointers to the device: dA_array. Returns 0, minus the position of an illegal argument, or a
 * MAGMA_ERR_ code. */
magma_int_t magma_dpotrf_vbatched_max_nocheck(
    magma_uplo_t uplo, magma_int_t* n, double** dA_array, magma_int_t* ldda,
    magma_int_t* info_array, magma_int_t batchCount, magma_int_t max_n, magma_queue_t queue);

/** magma_dpotrf_batched with an order and a leading dimension for each matrix.
 *
 * n     The orders, in device memory. Zero is legal, and the matrix's pointer is then not used.
 * ldda  The leading dimensions, in device memory, each at least its matrix's order.
 *
 * It reads both arrays back to check them, so it waits for the queue's earlier work, and returns
 * MAGMA_ERR_NOT_SUPPORTED under graph capture.
 *
 * On the device: n, ldda. On the device or pinned: info_array. On the device or pinned, with
 * pointers to the device: dA_array. Returns 0, minus the position of an illegal argument, or a
 * MAGMA_ERR_ code. */
magma_int_t magma_dpotrf_vbatched(
    magma_uplo_t uplo, magma_int_t* n, double** dA_array, magma_int_t* ldda,
    magma_int_t* info_array, magma_int_t batchCount, magma_queue_t queue);

#ifdef __cplusplus
}
#endif

#endif
