/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_Z_H
#define MAGMA_Z_H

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
magma_int_t magma_zgeqrf(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* tau,
    magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** Factors the m by n matrix A as Q R, as LAPACK's geqrf does. A matrix that is larger than the
 * device's free memory passes through it in slabs.
 *
 * A      Gets R on and above its diagonal, and below it the vectors of the reflectors whose
 *        product is Q.
 * lda    At least max(1, m).
 * tau    Gets the min(m, n) scalars of the reflectors.
 * lwork  At least n, or -1. */
magma_int_t magma_zgeqrf_ooc(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* tau,
    magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** magma_zgeqrf for a matrix in device memory. */
magma_int_t magma_zgeqrf2_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* tau, magma_int_t* info);

/** The same. All of R is left in dA. */
magma_int_t magma_zgeqrf_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* tau, magmaDoubleComplex* dT, magma_int_t* info);

/** Factors the m by n matrix A as L Q, as LAPACK's gelqf does. A gets L on and below its diagonal,
 * and the reflectors in the rows above it. lwork is at least m, or -1. */
magma_int_t magma_zgelqf(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* tau,
    magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** The same for a matrix in device memory. */
magma_int_t magma_zgelqf_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* tau, magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** Overwrites the m by n matrix A with the first n columns of the product of the k reflectors that
 * geqrf left in its first k columns and in tau. m >= n >= k. */
magma_int_t magma_zungqr2(
    magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex* A, magma_int_t lda,
    magmaDoubleComplex* tau, magma_int_t* info);

/** The same for a matrix in device memory. tau may be in either memory. */
magma_int_t magma_zungqr_gpu(
    magma_int_t m, magma_int_t n, magma_int_t k, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* tau, magmaDoubleComplex* dT, magma_int_t nb, magma_int_t* info);

/** Overwrites the m by n matrix C with op(Q) C or C op(Q), where Q is the product of the k
 * reflectors that geqrf left in A and tau.
 *
 * trans  For complex types, MagmaNoTrans or MagmaConjTrans.
 * A      Has m rows if Q is on the left, else n. It is not written.
 * lwork  At least n if Q is on the left, else m; or -1. */
magma_int_t magma_zunmqr(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* tau, magmaDoubleComplex* C,
    magma_int_t ldc, magmaDoubleComplex* work, magma_int_t lwork, magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_zunmqr_gpu(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    const magmaDoubleComplex* dA, magma_int_t ldda, const magmaDoubleComplex* tau,
    magmaDoubleComplex* dC, magma_int_t lddc, magmaDoubleComplex* hwork, magma_int_t lwork,
    magmaDoubleComplex* dT, magma_int_t nb, magma_int_t* info);

/** The same, without a workspace. */
magma_int_t magma_zunmqr2_gpu(
    magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t k,
    magmaDoubleComplex* dA, magma_int_t ldda, magmaDoubleComplex* tau, magmaDoubleComplex* dC,
    magma_int_t lddc, const magmaDoubleComplex* wA, magma_int_t ldwa, magma_int_t* info);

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
magma_int_t magma_zgels(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* A,
    magma_int_t lda, magmaDoubleComplex* B, magma_int_t ldb, magmaDoubleComplex* hwork,
    magma_int_t lwork, magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_zgels_gpu(
    magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA,
    magma_int_t ldda, magmaDoubleComplex* dB, magma_int_t lddb, magmaDoubleComplex* hwork,
    magma_int_t lwork, magma_int_t* info);

/** Finds the X of least residual in A X = B, from the factors that magma_zgeqrf_gpu left of an m by
 * n matrix with m >= n. dB, lwork and info are as for magma_zgels, but nothing is rescaled. */
magma_int_t magma_zgeqrs_gpu(
    magma_int_t m, magma_int_t n, magma_int_t nrhs, const magmaDoubleComplex* dA, magma_int_t ldda,
    const magmaDoubleComplex* tau, magmaDoubleComplex* dT, magmaDoubleComplex* dB,
    magma_int_t lddb, magmaDoubleComplex* hwork, magma_int_t lwork, magma_int_t* info);

/** The width of the panels in which an m by n matrix is factored. */
magma_int_t magma_get_zgeqrf_nb(magma_int_t m, magma_int_t n);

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
magma_int_t magma_zgetrf(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* ipiv,
    magma_int_t* info);

/** The same, for any `ngpu`. It uses the current device alone. */
magma_int_t magma_zgetrf_m(
    magma_int_t ngpu, magma_int_t m, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda,
    magma_int_t* ipiv, magma_int_t* info);

/** magma_zgetrf for a matrix in device memory. */
magma_int_t magma_zgetrf_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* ipiv,
    magma_int_t* info);

/** The same, without any of the work on the CPU. */
magma_int_t magma_zgetrf_native(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* ipiv,
    magma_int_t* info);

/** Factors dA as L U, without interchanges. The factors after a zero pivot mean nothing. */
magma_int_t magma_zgetrf_nopiv_gpu(
    magma_int_t m, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** Solves op(A) X = B with the factors and pivots that magma_zgetrf_gpu left. X replaces the n by
 * nrhs matrix dB. */
magma_int_t magma_zgetrs_gpu(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magma_int_t* ipiv, magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** The same with the factors of magma_zgetrf_nopiv_gpu. */
magma_int_t magma_zgetrs_nopiv_gpu(
    magma_trans_t trans, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** Factors A as magma_zgetrf does and, unless it is singular, replaces B with the X of A X = B. */
magma_int_t magma_zgesv(
    magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* ipiv,
    magmaDoubleComplex* B, magma_int_t ldb, magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_zgesv_gpu(
    magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* ipiv,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** The same without interchanges. */
magma_int_t magma_zgesv_nopiv_gpu(
    magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** Replaces the factors that magma_zgetrf_gpu left with the inverse of the matrix. If U(i, i) is
 * zero, info is the first such i and nothing changes. `dwork` is not used, and `lwork` need only
 * be 0 or more. */
magma_int_t magma_zgetri_gpu(
    magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* ipiv,
    magmaDoubleComplex* dwork, magma_int_t lwork, magma_int_t* info);

/** The width of the panels in which an m by n matrix is factored. */
magma_int_t magma_get_zgetrf_nb(magma_int_t m, magma_int_t n);

/** 1, since magma_zgetri_gpu needs no workspace. Callers allocate n times this. */
magma_int_t magma_get_zgetri_nb(magma_int_t n);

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
magma_int_t magma_zpotrf(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* info);

/** The same, for any `ngpu`. It uses the current device alone. */
magma_int_t magma_zpotrf_m(
    magma_int_t ngpu, magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda,
    magma_int_t* info);

/** magma_zpotrf for a matrix in device memory. */
magma_int_t magma_zpotrf_gpu(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** The same, without any of the work on the CPU. */
magma_int_t magma_zpotrf_native(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** Solves A X = B with the factor that magma_zpotrf_gpu left. X replaces the n by nrhs matrix dB.
 */
magma_int_t magma_zpotrs_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** Factors A as magma_zpotrf does and, if that succeeds, replaces B with the X of A X = B. */
magma_int_t magma_zposv(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* A, magma_int_t lda,
    magmaDoubleComplex* B, magma_int_t ldb, magma_int_t* info);

/** The same for matrices in device memory. */
magma_int_t magma_zposv_gpu(
    magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, magmaDoubleComplex* dA, magma_int_t ldda,
    magmaDoubleComplex* dB, magma_int_t lddb, magma_int_t* info);

/** The width of the panels in which a matrix of order n is factored. */
magma_int_t magma_get_zpotrf_nb(magma_int_t n);

/* ----------------------------------------------------------------------------------------------
 * Inverses, products and solves of one triangular matrix. Only the triangle that `uplo` names is
 * used or changed. Waiting, arrays and `info` are as for the LU routines. A host matrix that is
 * small, or too large for the device, stays on the CPU.
 * ---------------------------------------------------------------------------------------------- */

/** Replaces a triangular matrix of order n with its inverse. If A(i, i) is zero, and `diag` is
 * MagmaNonUnit, info is the first such i and nothing changes. */
magma_int_t magma_ztrtri(
    magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda,
    magma_int_t* info);

/** The same for a matrix in device memory. */
magma_int_t magma_ztrtri_gpu(
    magma_uplo_t uplo, magma_diag_t diag, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda,
    magma_int_t* info);

/** Replaces the factor that magma_zpotrf left with that triangle of the matrix's inverse. If the
 * factor's (i, i) is zero, info is the first such i and nothing changes. */
magma_int_t magma_zpotri(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* A, magma_int_t lda, magma_int_t* info);

/** The same for a factor in device memory. */
magma_int_t magma_zpotri_gpu(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** Replaces L with the lower triangle of L^H L, or U with the upper triangle of U U^H. */
magma_int_t magma_zlauum_gpu(
    magma_uplo_t uplo, magma_int_t n, magmaDoubleComplex* dA, magma_int_t ldda, magma_int_t* info);

/** Replaces the m by n matrix B with the X of op(A) X = alpha B (MagmaLeft) or X op(A) = alpha B
 * (MagmaRight). It takes any `ngpu`, and uses the current device alone. */
magma_int_t magma_ztrsm_m(
    magma_int_t ngpu, magma_side_t side, magma_uplo_t uplo, magma_trans_t transa,
    magma_diag_t diag, magma_int_t m, magma_int_t n, magmaDoubleComplex alpha,
    const magmaDoubleComplex* A, magma_int_t lda, magmaDoubleComplex* B, magma_int_t ldb);

#ifdef __cplusplus
}
#endif

#endif
