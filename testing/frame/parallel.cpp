#include "testing/frame/parallel.hpp"

#include <magma_v2.h>

#include <exception>

namespace tephra::testing {

void for_each_matrix(Index count, const std::function<void(Index)>& work) {
  const magma_int_t threads = magma_get_omp_numthreads();
  if (2 * count <= threads) {
    for (Index b = 0; b < count; ++b) {
      work(b);
    }
    return;
  }

  const magma_int_t lapack_threads = magma_get_lapack_numthreads();
  magma_set_lapack_numthreads(1);
  std::exception_ptr failure;
#pragma omp parallel for schedule(guided) num_threads(threads)
  for (Index b = 0; b < count; ++b) {
    try {
      work(b);
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  magma_set_lapack_numthreads(lapack_threads);
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace tephra::testing
