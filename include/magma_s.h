/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_S_H
#define MAGMA_S_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * LU factorization, solves and inverse of one matrix.
 * ---------------------------------------------------------------------------------------------- */

/** Factors the m by n matrix A as P L U, with partial pivoting, as LAPACK's getrf does. A matrix
 * that is larger than the device's free memory passes through it in slabs.
 *
 * A     Gets L, without its unit diagonal, and U.
 * lda   At least max(1, m).
 * ipiv  Gets min(m, n) pivots: row i was interchanged with row ipiv[i - 1].
 * info  Gets the first i for which U(i, i) is exactly zero. The factors are complete all the same.
 */
magma_int_t magma_sgetrf(
    magma_int_t m, magma_int_t n, float* A, magma_int_t lda, magma_int_t* ipiv, magma_int_t* info);

/** The same, for any `ngpu`. It uses the current device alone. */
magma_int_t magma_sgetrf_m(
    magma_int_t ngpu, magma_int_t m, magma_int_t n, float* A, magma_int_t lda, magma_int_t* ipiv,
    magma_int_t* info);

/** magma_sgetrf for a matrix in device memory. */
magma_int_t magma_sgetrf_gpu(
    magma_int_t m, magma_int_t n, float* dA, magma_int_t ldda, magma_int_t* ipiv,
    magma_int_t* info);

/** The same, without any of the work on the CPU. */
magma_int_t magma_sgetrf_native(
    magma_int_t m, magma_int_t n, float* dA, magma_int_t ldda, magma_int_t* ipiv,
    magma_int_t* info);

/** Factors dA as L U, without interchanges. The factors after a zero pivot mean nothing. */
magma_int_t magma_sgetrf_nopiv_gpu(
    magma_int_t m, magma_int_t n, float* dA, magma_int_t ldda, magma_int_t* info);

/** Solves op(A) X = B with the factors and pivots that magma_sgetrf_gpu left. X replaces the n by
 * nrhs matrix dB. */
magma_int_t magma_sgetrs_gpu(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, float* dA, magma_int_t ldda,
    magma_int_t* ipiv, float* dB, magma_int_t lddb, magma_int_t* info);

/** The same with the factors of magma_sgetrf_nopiv_gpu. */
magma_int_t magma_sgetrs_nopiv_gpu(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, float* dA, magma_int_t ldda, float* dB,
    magma_int_t lddb, magma_int_t* info);

/** Factors A as magma_sgetrf does and, unless it is singular, replaces B with the X of A X = B. */
magma_int_t magma_sgesv(
    magma_int_t n, magma_int_t nrhs, float* A, magma_int_t lda, magma_int_t* ipiv, float* B,
    magma_int_t ldb, magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_sgesv_gpu(
    magma_int_t n, magma_int_t nrhs, float* dA, magma_int_t ldda, magma_int_t* ipiv, float* dB,
    magma_int_t lddb, magma_int_t* info);

/** The same without interchanges. */
magma_int_t magma_sgesv_nopiv_gpu(
    magma_int_t n, magma_int_t nrhs, float* dA, magma_int_t ldda, float* dB, magma_int_t lddb,
    magma_int_t* info);

/** Replaces the factors that magma_sgetrf_gpu left with the inverse of the matrix. If U(i, i) is
 * zero, info is the first such i and nothing changes. `dwork` is not used, and `lwork` need only
 * be 0 or more. */
magma_int_t magma_sgetri_gpu(
    magma_int_t n, float* dA, magma_int_t ldda, magma_int_t* ipiv, float* dwork, magma_int_t lwork,
    magma_int_t* info);

/** The width of the panels in which an m by n matrix is factored. */
magma_int_t magma_get_sgetrf_nb(magma_int_t m, magma_int_t n);

/** 1, since magma_sgetri_gpu needs no workspace. Callers allocate n times this. */
magma_int_t magma_get_sgetri_nb(magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * Cholesky factorization and solves of one matrix. Only the triangle that `uplo` names is used or
 * changed. Waiting, arrays and `info` are as for the LU routines.
 * ---------------------------------------------------------------------------------------------- */

/** Factors a Hermitian positive definite matrix of order n as L L^H (MagmaLower) or U^H U
 * (MagmaUpper), as LAPACK's potrf does. A matrix that is larger than the device's free memory
 * passes through it in slabs.
 *
 * lda   At least max(1, n).
 * info  Gets the first i whose pivot is negative, zero or NaN. The leading i - 1 rows and columns
 *       are then factored, and the rest of the triangle is unspecified. */
magma_int_t magma_spotrf(
    magma_uplo_t uplo, magma_int_t n, float* A, magma_int_t lda, magma_int_t* info);

/** The same, for any `ngpu`. It uses the current device alone. */
magma_int_t magma_spotrf_m(
    magma_int_t ngpu, magma_uplo_t uplo, magma_int_t n, float* A, magma_int_t lda,
    magma_int_t* info);

/** magma_spotrf for a matrix in device memory. */
magma_int_t magma_spotrf_gpu(
    magma_uplo_t uplo, magma_int_t n, float* dA, magma_int_t ldda, magma_int_t* info);

/** The same, without any of the work on the CPU. */
magma_int_t magma_spotrf_native(
    magma_uplo_t uplo, magma_int_t n, float* dA, magma_int_t ldda, magma_int_t* info);

/** Solves A X = B with the factor that magma_spotrf_gpu left. X replaces the n by nrhs matrix dB.
 */
magma_int_t magma_spotrs_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, float* dA, magma_int_t ldda, float* dB,
    magma_int_t lddb, magma_int_t* info);

/** Factors A as magma_spotrf does and, if that succeeds, replaces B with the X of A X = B. */
magma_int_t magma_sposv(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, float* A, magma_int_t lda, float* B,
    magma_int_t ldb, magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_sposv_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, float* dA, magma_int_t ldda, float* dB,
    magma_int_t lddb, magma_int_t* info);

/** The width of the panels in which a matrix of order n is factored. */
magma_int_t magma_get_spotrf_nb(magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * Inverses, products and solves of one triangular matrix. Only the triangle that `uplo` names is
 * used or changed. Waiting, arrays and `info` are as for the LU routines. A host matrix that is
 * small, or too large for the device, stays on the CPU.
 * ---------------------------------------------------------------------------------------------- */

/** Replaces a triangular matrix of order n with its inverse. If A(i, i) is zero, and `diag` is
 * MagmaNonUnit, info is the first such i and nothing changes. */
magma_int_t magma_strtri(
    magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, float* A, magma_int_t lda,
    magma_int_t* info);

/** The same for a matrix in device memory. */
magma_int_t magma_strtri_gpu(
    magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, float* dA, magma_int_t ldda,
    magma_int_t* info);

/** Replaces the factor that magma_spotrf left with that triangle of the matrix's inverse. If the
 * factor's (i, i) is zero, info is the first such i and nothing changes. */
magma_int_t magma_spotri(
    magma_uplo_t uplo, magma_int_t n, float* A, magma_int_t lda, magma_int_t* info);

/** The same for a factor in device memory. */
magma_int_t magma_spotri_gpu(
    magma_uplo_t uplo, magma_int_t n, float* dA, magma_int_t ldda, magma_int_t* info);

/** Replaces L with the lower triangle of L^H L, or U with the upper triangle of U U^H. */
magma_int_t magma_slauum_gpu(
    magma_uplo_t uplo, magma_int_t n, float* dA, magma_int_t ldda, magma_int_t* info);

/** Replaces the m by n matrix B with the X of op(A) X = alpha B (MagmaLeft) or X op(A) = alpha B
 * (MagmaRight). It takes any `ngpu`, and uses the current device alone. */
magma_int_t magma_strsm_m(
    magma_int_t ngpu, magma_side_t side, magma_uplo_t uplo, magma_trans_t transa,
    magma_diag_t diag, magma_int_t m, magma_int_t n, float alpha, const float* A, magma_int_t lda,
    float* B, magma_int_t ldb);

#ifdef __cplusplus
}
#endif

#endif
