/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_D_H
#define MAGMA_D_H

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
magma_int_t magma_dgeqrf(
    magma_int_t m, magma_int_t n, double* A, magma_int_t lda, double* tau, double* work,
    magma_int_t lwork, magma_int_t* info);

/** Factors the m by n matrix A as Q R, as LAPACK's geqrf does. A matrix that is larger than the
 * device's free memory passes through it in slabs.
 *
 * A      Gets R on and above its diagonal, and below it the vectors of the reflectors whose
 *        product is Q.
 * lda    At least max(1, m).
 * tau    Gets the min(m, n) scalars of the reflectors.
 * lwork  At least n, or -1. */
magma_int_t magma_dgeqrf_ooc(
    magma_int_t m, magma_int_t n, double* A, magma_int_t lda, double* tau, double* work,
    magma_int_t lwork, magma_int_t* info);

/** magma_dgeqrf for a matrix in device memory. */
magma_int_t magma_dgeqrf2_gpu(
    magma_int_t m, magma_int_t n, double* dA, magma_int_t ldda, double* tau, magma_int_t* info);

/** The same. All of R is left in dA. */
magma_int_t magma_dgeqrf_gpu(
    magma_int_t m, magma_int_t n, double* dA, magma_int_t ldda, double* tau, double* dT,
    magma_int_t* info);

/** Factors the m by n matrix A as L Q, as LAPACK's gelqf does. A gets L on and below its diagonal,
 * and the reflectors in the rows above it. lwork is at least m, or -1. */
magma_int_t magma_dgelqf(
    magma_int_t m, magma_int_t n, double* A, magma_int_t lda, double* tau, double* work,
    magma_int_t lwork, magma_int_t* info);

/** The same for a matrix in device memory. */
magma_int_t magma_dgelqf_gpu(
    magma_int_t m, magma_int_t n, double* dA, magma_int_t ldda, double* tau, double* work,
    magma_int_t lwork, magma_int_t* info);

/** Overwrites the m by n matrix A with the first n columns of the product of the k reflectors that
 * geqrf left in its first k columns and in tau. m >= n >= k. */
magma_int_t magma_dorgqr2(
    magma_int_t m, magma_int_t n, magma_int_t k, double* A, magma_int_t lda, double* tau,
    magma_int_t* info);

/** The same for a matrix in device memory. tau may be in either memory. */
magma_int_t magma_dorgqr_gpu(
    magma_int_t m, magma_int_t n, magma_int_t k, double* dA, magma_int_t ldda, double* tau,
    double* dT, magma_int_t nb, magma_int_t* info);

/** Overwrites the m by n matrix C with op(Q) C or C op(Q), where Q is the product of the k
 * reflectors that geqrf left in A and tau.
 *
 * trans  For complex types, MagmaNoTrans or MagmaConjTrans.
 * A      Has m rows if Q is on the left, else n. It is not written.
 * lwork  At least n if Q is on the left, else m; or -1. */
magma_int_t magma_dormqr(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k, double* A,
    magma_int_t lda, double* tau, double* C, magma_int_t ldc, double* work, magma_int_t lwork,
    magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_dormqr_gpu(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    const double* dA, magma_int_t ldda, const double* tau, double* dC, magma_int_t lddc,
    double* hwork, magma_int_t lwork, double* dT, magma_int_t nb, magma_int_t* info);

/** The same, without a workspace. */
magma_int_t magma_dormqr2_gpu(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    double* dA, magma_int_t ldda, double* tau, double* dC, magma_int_t lddc, const double* wA,
    magma_int_t ldwa, magma_int_t* info);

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
magma_int_t magma_dgels(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, double* A,
    magma_int_t lda, double* B, magma_int_t ldb, double* hwork, magma_int_t lwork,
    magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_dgels_gpu(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, double* dA,
    magma_int_t ldda, double* dB, magma_int_t lddb, double* hwork, magma_int_t lwork,
    magma_int_t* info);

/** Finds the X of least residual in A X = B, from the factors that magma_dgeqrf_gpu left of an m by
 * n matrix with m >= n. dB, lwork and info are as for magma_dgels, but nothing is rescaled. */
magma_int_t magma_dgeqrs_gpu(
    magma_int_t m, magma_int_t n, magma_int_t nrhs, const double* dA, magma_int_t ldda,
    const double* tau, double* dT, double* dB, magma_int_t lddb, double* hwork, magma_int_t lwork,
    magma_int_t* info);

/** The width of the panels in which an m by n matrix is factored. */
magma_int_t magma_get_dgeqrf_nb(magma_int_t m, magma_int_t n);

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
magma_int_t magma_dgetrf(
    magma_int_t m, magma_int_t n, double* A, magma_int_t lda, magma_int_t* ipiv, magma_int_t* info);

/** The same, for any `ngpu`. It uses the current device alone. */
magma_int_t magma_dgetrf_m(
    magma_int_t ngpu, magma_int_t m, magma_int_t n, double* A, magma_int_t lda, magma_int_t* ipiv,
    magma_int_t* info);

/** magma_dgetrf for a matrix in device memory. */
magma_int_t magma_dgetrf_gpu(
    magma_int_t m, magma_int_t n, double* dA, magma_int_t ldda, magma_int_t* ipiv,
    magma_int_t* info);

/** The same, without any of the work on the CPU. */
magma_int_t magma_dgetrf_native(
    magma_int_t m, magma_int_t n, double* dA, magma_int_t ldda, magma_int_t* ipiv,
    magma_int_t* info);

/** Factors dA as L U, without interchanges. The factors after a zero pivot mean nothing. */
magma_int_t magma_dgetrf_nopiv_gpu(
    magma_int_t m, magma_int_t n, double* dA, magma_int_t ldda, magma_int_t* info);

/** Solves op(A) X = B with the factors and pivots that magma_dgetrf_gpu left. X replaces the n by
 * nrhs matrix dB. */
magma_int_t magma_dgetrs_gpu(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, double* dA, magma_int_t ldda,
    magma_int_t* ipiv, double* dB, magma_int_t lddb, magma_int_t* info);

/** The same with the factors of magma_dgetrf_nopiv_gpu. */
magma_int_t magma_dgetrs_nopiv_gpu(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, double* dA, magma_int_t ldda, double* dB,
    magma_int_t lddb, magma_int_t* info);

/** Factors A as magma_dgetrf does and, unless it is singular, replaces B with the X of A X = B. */
magma_int_t magma_dgesv(
    magma_int_t n, magma_int_t nrhs, double* A, magma_int_t lda, magma_int_t* ipiv, double* B,
    magma_int_t ldb, magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_dgesv_gpu(
    magma_int_t n, magma_int_t nrhs, double* dA, magma_int_t ldda, magma_int_t* ipiv, double* dB,
    magma_int_t lddb, magma_int_t* info);

/** The same without interchanges. */
magma_int_t magma_dgesv_nopiv_gpu(
    magma_int_t n, magma_int_t nrhs, double* dA, magma_int_t ldda, double* dB, magma_int_t lddb,
    magma_int_t* info);

/** Replaces the factors that magma_dgetrf_gpu left with the inverse of the matrix. If U(i, i) is
 * zero, info is the first such i and nothing changes. `dwork` is not used, and `lwork` need only
 * be 0 or more. */
magma_int_t magma_dgetri_gpu(
    magma_int_t n, double* dA, magma_int_t ldda, magma_int_t* ipiv, double* dwork,
    magma_int_t lwork, magma_int_t* info);

/** The width of the panels in which an m by n matrix is factored. */
magma_int_t magma_get_dgetrf_nb(magma_int_t m, magma_int_t n);

/** 1, since magma_dgetri_gpu needs no workspace. Callers allocate n times this. */
magma_int_t magma_get_dgetri_nb(magma_int_t n);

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
magma_int_t magma_dpotrf(
    magma_uplo_t uplo, magma_int_t n, double* A, magma_int_t lda, magma_int_t* info);

/** The same, for any `ngpu`. It uses the current device alone. */
magma_int_t magma_dpotrf_m(
    magma_int_t ngpu, magma_uplo_t uplo, magma_int_t n, double* A, magma_int_t lda,
    magma_int_t* info);

/** magma_dpotrf for a matrix in device memory. */
magma_int_t magma_dpotrf_gpu(
    magma_uplo_t uplo, magma_int_t n, double* dA, magma_int_t ldda, magma_int_t* info);

/** The same, without any of the work on the CPU. */
magma_int_t magma_dpotrf_native(
    magma_uplo_t uplo, magma_int_t n, double* dA, magma_int_t ldda, magma_int_t* info);

/** Solves A X = B with the factor that magma_dpotrf_gpu left. X replaces the n by nrhs matrix dB.
 */
magma_int_t magma_dpotrs_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double* dA, magma_int_t ldda, double* dB,
    magma_int_t lddb, magma_int_t* info);

/** Factors A as magma_dpotrf does and, if that succeeds, replaces B with the X of A X = B. */
magma_int_t magma_dposv(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double* A, magma_int_t lda, double* B,
    magma_int_t ldb, magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_dposv_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, double* dA, magma_int_t ldda, double* dB,
    magma_int_t lddb, magma_int_t* info);

/** The width of the panels in which a matrix of order n is factored. */
magma_int_t magma_get_dpotrf_nb(magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * Inverses, products and solves of one triangular matrix. Only the triangle that `uplo` names is
 * used or changed. Waiting, arrays and `info` are as for the LU routines. A host matrix that is
 * small, or too large for the device, stays on the CPU.
 * ---------------------------------------------------------------------------------------------- */

/** Replaces a triangular matrix of order n with its inverse. If A(i, i) is zero, and `diag` is
 * MagmaNonUnit, info is the first such i and nothing changes. */
magma_int_t magma_dtrtri(
    magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, double* A, magma_int_t lda,
    magma_int_t* info);

/** The same for a matrix in device memory. */
magma_int_t magma_dtrtri_gpu(
    magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, double* dA, magma_int_t ldda,
    magma_int_t* info);

/** Replaces the factor that magma_dpotrf left with that triangle of the matrix's inverse. If the
 * factor's (i, i) is zero, info is the first such i and nothing changes. */
magma_int_t magma_dpotri(
    magma_uplo_t uplo, magma_int_t n, double* A, magma_int_t lda, magma_int_t* info);

/** The same for a factor in device memory. */
magma_int_t magma_dpotri_gpu(
    magma_uplo_t uplo, magma_int_t n, double* dA, magma_int_t ldda, magma_int_t* info);

/** Replaces L with the lower triangle of L^H L, or U with the upper triangle of U U^H. */
magma_int_t magma_dlauum_gpu(
    magma_uplo_t uplo, magma_int_t n, double* dA, magma_int_t ldda, magma_int_t* info);

/** Replaces the m by n matrix B with the X of op(A) X = alpha B (MagmaLeft) or X op(A) = alpha B
 * (MagmaRight). It takes any `ngpu`, and uses the current device alone. */
magma_int_t magma_dtrsm_m(
    magma_int_t ngpu, magma_side_t side, magma_uplo_t uplo, magma_trans_t transa,
    magma_diag_t diag, magma_int_t m, magma_int_t n, double alpha, const double* A,
    magma_int_t lda, double* B, magma_int_t ldb);

#ifdef __cplusplus
}
#endif

#endif
