// CPU threads.
// @header magma_threadsetting.h
#include <omp.h>

#include <algorithm>

#include "control/vendor/lapack.hpp"
#include "src/api/boundary.hpp"
#include "src/common/environment.hpp"

namespace tephra::api {
namespace {

/// The threads of one LAPACK or BLAS call: 1 for a library other than OpenBLAS or MKL.
/// @api magma_get_lapack_numthreads
magma_int_t get_lapack_numthreads() {
  return lapack::threads();
}

/// Sets them, for the whole process. A count under 1 changes nothing.
/// @api magma_set_lapack_numthreads
void set_lapack_numthreads(magma_int_t numthreads) {
  if (numthreads >= 1) {
    lapack::set_threads(numthreads);
  }
}

/// The threads of an OpenMP region that the calling thread starts.
/// @api magma_get_omp_numthreads
magma_int_t get_omp_numthreads() {
  return omp_get_max_threads();
}

/// Sets them. A count under 1 changes nothing.
/// @api magma_set_omp_numthreads
void set_omp_numthreads(magma_int_t numthreads) {
  if (numthreads >= 1) {
    omp_set_num_threads(numthreads);
  }
}

/// How many threads the user wants for parallel work on the CPU: MAGMA_NUM_THREADS, by default
/// OpenMP's count, and at most the cores that the process may use.
/// @api magma_get_parallel_numthreads
magma_int_t get_parallel_numthreads() {
  return std::min(positive_setting("MAGMA_NUM_THREADS", omp_get_max_threads()),
                  omp_get_num_procs());
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/threads.inc"
