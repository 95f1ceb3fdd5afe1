// As much of a runtime as a peer needs. With MOCK_WORK, also a geqrf_batched_work.
#include <magma_v2.h>

#include "control/core/config.hpp"

namespace {
bool initialized = false;
}  // namespace

extern "C" {

TEPHRA_EXPORT magma_int_t magma_init() {
  initialized = true;
  return MAGMA_SUCCESS;
}

TEPHRA_EXPORT magma_int_t magma_finalize() {
  return MAGMA_SUCCESS;
}

TEPHRA_EXPORT magma_int_t magma_getdevice_arch() {
  return 0;
}

TEPHRA_EXPORT void magma_queue_create_internal(magma_device_t /*device*/, magma_queue_t* queue_ptr,
                                               const char* /*func*/, const char* /*file*/,
                                               int /*line*/) {
  *queue_ptr = initialized ? reinterpret_cast<magma_queue_t>(&initialized) : nullptr;
}

TEPHRA_EXPORT void magma_queue_destroy_internal(magma_queue_t /*queue*/, const char* /*func*/,
                                                const char* /*file*/, int /*line*/) {}

#ifdef MOCK_WORK
/// Calls the plain form through the loader, which must not hand it the one under test.
TEPHRA_EXPORT magma_int_t magma_dgeqrf_batched_work(magma_int_t m, magma_int_t n, double** dA_array,
                                                    magma_int_t ldda, double** dtau_array,
                                                    magma_int_t* info_array, void* device_work,
                                                    magma_int_t* device_lwork,
                                                    magma_int_t batchCount, magma_queue_t queue) {
  constexpr magma_int_t needed = 1000;
  if (*device_lwork < 0) {
    *device_lwork = needed;
    return MAGMA_SUCCESS;
  }
  const bool own_queue = queue == reinterpret_cast<magma_queue_t>(&initialized);
  if (!own_queue || device_work == nullptr || *device_lwork < needed) {
    return MAGMA_ERR_UNEXPECTED;
  }
  return magma_dgeqrf_batched(m, n, dA_array, ldda, dtau_array, info_array, batchCount, queue);
}
#endif
}
