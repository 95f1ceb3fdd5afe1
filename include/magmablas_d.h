/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMABLAS_D_H
#define MAGMABLAS_D_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * Auxiliary routines on one matrix. The work runs in the order of the queue. A routine that gives
 * the host a result waits for it, and the others can be captured in a graph. An illegal argument
 * goes to magma_xerbla, and leaves all data as it was.
 * ---------------------------------------------------------------------------------------------- */

/** B += alpha A, where both are m by n. If alpha is zero, A is not read.
 *
 * On the device: dA, dB. */
void magmablas_dgeadd(
    magma_int_t m, magma_int_t n, double alpha, const double* dA, magma_int_t ldda, double* dB,
    magma_int_t lddb, magma_queue_t queue);

/** Copies the m by n matrix A to B: its lower or upper triangle, or all of it for MagmaFull.
 *
 * On the device: dA, dB. */
void magmablas_dlacpy(
    magma_uplo_t uplo, magma_int_t m, magma_int_t n, const double* dA, magma_int_t ldda,
    double* dB, magma_int_t lddb, magma_queue_t queue);

/** Sets the diagonal of the m by n matrix A to `diag`, and to `offdiag` what lies below it, above
 * it, or for MagmaFull on both sides.
 *
 * On the device: dA. */
void magmablas_dlaset(
    magma_uplo_t uplo, magma_int_t m, magma_int_t n, double offdiag, double diag, double* dA,
    magma_int_t ldda, magma_queue_t queue);

/** Multiplies the m by n matrix A by cto / cfrom, even if that quotient is out of range. `type` is
 * MagmaFull, MagmaLower, MagmaUpper or MagmaHessenberg, and kl and ku are not used. cfrom is not
 * zero, and neither is NaN. This does not wait: `info` reports only failure.
 *
 * On the device: dA. `info` is negative after a failure: minus the position of an illegal argument,
 * or a MAGMA_ERR_ code. */
void magmablas_dlascl(
    magma_type_t type, magma_int_t kl, magma_int_t ku, double cfrom, double cto, magma_int_t m,
    magma_int_t n, double* dA, magma_int_t ldda, magma_queue_t queue, magma_int_t* info);

/** The norm of the m by n matrix A: MagmaMaxNorm, MagmaOneNorm, MagmaInfNorm or MagmaFrobeniusNorm.
 * It is NaN if an element is, and overflows only if its value does. A negative result is the code
 * of a failure. The workspace is not used, and may be null.
 *
 * On the device: dA, dwork. */
double magmablas_dlange(
    magma_norm_t norm, magma_int_t m, magma_int_t n, const double* dA, magma_int_t ldda,
    double* dwork, magma_int_t lwork, magma_queue_t queue);

/** Interchanges rows of a matrix of n columns that is stored transposed in AT, so ldda >= n. For k
 * from k1 to k2, or back if `inci` is negative, row k changes places with row ipiv[(k - 1)
 * |inci|]. Rows count from 1. `ipiv` is on the host, and is free again when this returns.
 *
 * On the device: dAT. On the host: ipiv. */
void magmablas_dlaswp(
    magma_int_t n, double* dAT, magma_int_t ldda, magma_int_t k1, magma_int_t k2,
    const magma_int_t* ipiv, magma_int_t inci, magma_queue_t queue);

/** AT = A^T, where A is m by n. The two do not overlap.
 *
 * On the device: dA, dAT. */
void magmablas_dtranspose(
    magma_int_t m, magma_int_t n, const double* dA, magma_int_t ldda, double* dAT,
    magma_int_t lddat, magma_queue_t queue);

/** A = A^T, where A is n by n.
 *
 * On the device: dA. */
void magmablas_dtranspose_inplace(magma_int_t n, double* dA, magma_int_t ldda, magma_queue_t queue);

/** Makes the m by m matrix A equal to A^H, from its triangle `uplo`. The diagonal becomes real.
 *
 * On the device: dA. */
void magmablas_dsymmetrize(
    magma_uplo_t uplo, magma_int_t m, double* dA, magma_int_t ldda, magma_queue_t queue);

/** Rounds the m by n matrix A to single precision in SA. `info` is 1 if a number is too large for
 * that, and this waits to tell.
 *
 * On the device: A, SA. `info` is negative after a failure: minus the position of an illegal
 * argument, or a MAGMA_ERR_ code. */
void magmablas_dlag2s(
    magma_int_t m, magma_int_t n, const double* A, magma_int_t lda, float* SA, magma_int_t ldsa,
    magma_queue_t queue, magma_int_t* info);

/** Copies the m by n matrix SA to A, in double precision. This does not wait: `info` reports only
 * failure.
 *
 * On the device: SA, A. `info` is negative after a failure: minus the position of an illegal
 * argument, or a MAGMA_ERR_ code. */
void magmablas_slag2d(
    magma_int_t m, magma_int_t n, const float* SA, magma_int_t ldsa, double* A, magma_int_t lda,
    magma_queue_t queue, magma_int_t* info);

/* ----------------------------------------------------------------------------------------------
 * LDL factorizations, solves and inertia of one symmetric or Hermitian matrix. Only the triangle
 * that `uplo` names is used or changed, and the diagonal's imaginary parts are taken as zero.
 * Waiting, arrays and `info` are as for the LU routines.
 * ---------------------------------------------------------------------------------------------- */

/** Counts the eigenvalues of each sign, from the factors that sytrf_gpu or hetrf_gpu left. The
 * work runs in the order of the queue.
 *
 * ipiv   On the host or the device. If it is in pinned memory the call waits for the queue, except
 *        under graph capture.
 * dneig  On the device. Gets three counts: positive, negative and zero. NaN counts as zero.
 *
 * On the device: dA, dneig. On the device or the host: ipiv. Returns 0, minus the position of an
 * illegal argument, or a MAGMA_ERR_ code. */
magma_int_t magmablas_dsiinertia(
    magma_uplo_t uplo, magma_int_t n, const double* dA, magma_int_t ldda, magma_int_t* ipiv,
    int* dneig, magma_queue_t queue);

/** The same counts for the real parts of the diagonal, which is D after a factorization without
 * pivoting.
 *
 * On the device: dA, dneig. Returns 0, minus the position of an illegal argument, or a MAGMA_ERR_
 * code. */
magma_int_t magmablas_ddiinertia(
    magma_int_t n, const double* dA, magma_int_t ldda, int* dneig, magma_queue_t queue);

#ifdef __cplusplus
}
#endif

#endif
