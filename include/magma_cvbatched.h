/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_CVBATCHED_H
#define MAGMA_CVBATCHED_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * QR of matrices of different sizes.
 * ---------------------------------------------------------------------------------------------- */

/** magma_cgeqrf_batched where matrix i is m[i] by n[i], with leading dimension ldda[i]. Those three
 * are device arrays, and sizes may be zero. The call reads them back, so it waits for the queue
 * first and cannot be captured in a graph. MAGMA has no such routine. */
magma_int_t magma_cgeqrf_vbatched(
    magma_int_t* m, magma_int_t* n, magmaFloatComplex** dA_array, magma_int_t* ldda,
    magmaFloatComplex** dtau_array, magma_int_t* info_array, magma_int_t batchCount,
    magma_queue_t queue);

#ifdef __cplusplus
}
#endif

#endif
