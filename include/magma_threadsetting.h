/* Generated from src/api by tools/apigen. Edit there, and build the target `headers`. */
#ifndef MAGMA_THREADSETTING_H
#define MAGMA_THREADSETTING_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ----------------------------------------------------------------------------------------------
 * CPU threads.
 * ---------------------------------------------------------------------------------------------- */

/** The threads of one LAPACK or BLAS call: 1 for a library other than OpenBLAS or MKL. */
magma_int_t magma_get_lapack_numthreads(void);

/** Sets them, for the whole process. A count under 1 changes nothing. */
void magma_set_lapack_numthreads(magma_int_t numthreads);

/** The threads of an OpenMP region that the calling thread starts. */
magma_int_t magma_get_omp_numthreads(void);

/** Sets them. A count under 1 changes nothing. */
void magma_set_omp_numthreads(magma_int_t numthreads);

/** How many threads the user wants for parallel work on the CPU: MAGMA_NUM_THREADS, by default
 * OpenMP's count, and at most the cores that the process may use. */
magma_int_t magma_get_parallel_numthreads(void);

#ifdef __cplusplus
}
#endif

#endif
