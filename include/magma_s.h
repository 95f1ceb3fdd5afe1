/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_S_H
#define MAGMA_S_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * QR and LQ of one matrix, their Q, and least squares. Waiting, arrays and `info` are as for the LU
 * routines. Every variant leaves LAPACK's layout, and Q always comes from the reflectors and tau:
 * dT, nb and wA are never used, and may be null. Workspace is not used either. If `lwork` is -1, a
 * call only sets the first element of the workspace to a size that is enough, and the other arrays
 * may be null.
 * ---------------------------------------------------------------------------------------------- */

/** Factors the m by n matrix A as Q R, as LAPACK's geqrf does. A matrix that is larger than the
 * device's free memory passes through it in slabs.
 *
 * A      Gets R on and above its diagonal, and below it the vectors of the reflectors whose
 *        product is Q.
 * lda    At least max(1, m).
 * tau    Gets the min(m, n) scalars of the reflectors.
 * lwork  At least n, or -1. */
magma_int_t magma_sgeqrf(
    magma_int_t m, magma_int_t n, float* A, magma_int_t lda, float* tau, float* work,
    magma_int_t lwork, magma_int_t* info);

/** Factors the m by n matrix A as Q R, as LAPACK's geqrf does. A matrix that is larger than the
 * device's free memory passes through it in slabs.
 *
 * A      Gets R on and above its diagonal, and below it the vectors of the reflectors whose
 *        product is Q.
 * lda    At least max(1, m).
 * tau    Gets the min(m, n) scalars of the reflectors.
 * lwork  At least n, or -1. */
magma_int_t magma_sgeqrf_ooc(
    magma_int_t m, magma_int_t n, float* A, magma_int_t lda, float* tau, float* work,
    magma_int_t lwork, magma_int_t* info);

/** magma_sgeqrf for a matrix in device memory. */
magma_int_t magma_sgeqrf2_gpu(
    magma_int_t m, magma_int_t n, float* dA, magma_int_t ldda, float* tau, magma_int_t* info);

/** The same. All of R is left in dA. */
magma_int_t magma_sgeqrf_gpu(
    magma_int_t m, magma_int_t n, float* dA, magma_int_t ldda, float* tau, float* dT,
    magma_int_t* info);

/** Factors the m by n matrix A as L Q, as LAPACK's gelqf does. A gets L on and below its diagonal,
 * and the reflectors in the rows above it. lwork is at least m, or -1. */
magma_int_t magma_sgelqf(
    magma_int_t m, magma_int_t n, float* A, magma_int_t lda, float* tau, float* work,
    magma_int_t lwork, magma_int_t* info);

/** The same for a matrix in device memory. */
magma_int_t magma_sgelqf_gpu(
    magma_int_t m, magma_int_t n, float* dA, magma_int_t ldda, float* tau, float* work,
    magma_int_t lwork, magma_int_t* info);

/** Overwrites the m by n matrix A with the first n columns of the product of the k reflectors that
 * geqrf left in its first k columns and in tau. m >= n >= k. */
magma_int_t magma_sorgqr2(
    magma_int_t m, magma_int_t n, magma_int_t k, float* A, magma_int_t lda, float* tau,
    magma_int_t* info);

/** The same for a matrix in device memory. tau may be in either memory. */
magma_int_t magma_sorgqr_gpu(
    magma_int_t m, magma_int_t n, magma_int_t k, float* dA, magma_int_t ldda, float* tau,
    float* dT, magma_int_t nb, magma_int_t* info);

/** Overwrites the m by n matrix C with op(Q) C or C op(Q), where Q is the product of the k
 * reflectors that geqrf left in A and tau.
 *
 * trans  For complex types, MagmaNoTrans or MagmaConjTrans.
 * A      Has m rows if Q is on the left, else n. It is not written.
 * lwork  At least n if Q is on the left, else m; or -1. */
magma_int_t magma_sormqr(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k, float* A,
    magma_int_t lda, float* tau, float* C, magma_int_t ldc, float* work, magma_int_t lwork,
    magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_sormqr_gpu(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    const float* dA, magma_int_t ldda, const float* tau, float* dC, magma_int_t lddc, float* hwork,
    magma_int_t lwork, float* dT, magma_int_t nb, magma_int_t* info);

/** The same, without a workspace. */
magma_int_t magma_sormqr2_gpu(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k, float* dA,
    magma_int_t ldda, float* tau, float* dC, magma_int_t lddc, const float* wA, magma_int_t ldwa,
    magma_int_t* info);

/** Solves op(A) X = B for an m by n matrix A of full rank, as LAPACK's gels does: with the least
 * residual if op(A) is tall, and with the least norm if it is wide.
 *
 * trans  For complex types, MagmaNoTrans or MagmaConjTrans.
 * A      Gets its QR factors if m >= n, else its LQ factors. If its largest element is near
 *        overflow or underflow, they are those of a multiple of A.
 * B      Has max(m, n) rows. The right-hand sides are in its first rows, and so are the solutions
 *        afterwards. Below a least-squares solution lies a vector whose norm is the residual's.
 * lwork  At least 1, or -1.
 * info   Gets the first i for which diagonal element i of the triangular factor is exactly zero. B
 *        is then as it was. An A that is all zero has the solution zero, and info 0. */
magma_int_t magma_sgels(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, float* A, magma_int_t lda,
    float* B, magma_int_t ldb, float* hwork, magma_int_t lwork, magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_sgels_gpu(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, float* dA,
    magma_int_t ldda, float* dB, magma_int_t lddb, float* hwork, magma_int_t lwork,
    magma_int_t* info);

/** Finds the X of least residual in A X = B, from the factors that magma_sgeqrf_gpu left of an m by
 * n matrix with m >= n. dB, lwork and info are as for magma_sgels, but nothing is rescaled. */
magma_int_t magma_sgeqrs_gpu(
    magma_int_t m, magma_int_t n, magma_int_t nrhs, const float* dA, magma_int_t ldda,
    const float* tau, float* dT, float* dB, magma_int_t lddb, float* hwork, magma_int_t lwork,
    magma_int_t* info);

/** The width of the panels in which an m by n matrix is factored. */
magma_int_t magma_get_sgeqrf_nb(magma_int_t m, magma_int_t n);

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
