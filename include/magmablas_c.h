/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMABLAS_C_H
#define MAGMABLAS_C_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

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
 * dneig  On the device. Gets three counts: positive, negative and zero. NaN counts as zero. */
magma_int_t magmablas_cheinertia(
    magma_uplo_t uplo, magma_int_t n, const magmaFloatComplex* dA, magma_int_t ldda,
    magma_int_t* ipiv, int* dneig, magma_queue_t queue);

/** The same counts for the real parts of the diagonal, which is D after a factorization without
 * pivoting. */
magma_int_t magmablas_cdiinertia(
    magma_int_t n, const magmaFloatComplex* dA, magma_int_t ldda, int* dneig, magma_queue_t queue);

#ifdef __cplusplus
}
#endif

#endif
