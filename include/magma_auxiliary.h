/* The runtime under its everyday names, and allocation by type. magma_runtime.h has the contracts.
 */
#ifndef MAGMA_AUXILIARY_H
#define MAGMA_AUXILIARY_H

#include "magma_runtime.h"

#define magma_free(ptr) magma_free_internal(ptr, __func__, __FILE__, __LINE__)
#define magma_free_pinned(ptr) magma_free_pinned_internal(ptr, __func__, __FILE__, __LINE__)
#define magma_queue_create(device, queue_ptr) \
  magma_queue_create_internal(device, queue_ptr, __func__, __FILE__, __LINE__)
#define magma_queue_destroy(queue) magma_queue_destroy_internal(queue, __func__, __FILE__, __LINE__)
#define magma_queue_sync(queue) magma_queue_sync_internal(queue, __func__, __FILE__, __LINE__)

/** n * size, or a size that no allocation can have if that overflows. */
static inline size_t magma_array_bytes(size_t n, size_t size) {
  return n > SIZE_MAX / size ? SIZE_MAX : n * size;
}

/** magma_dmalloc, magma_dmalloc_cpu and magma_dmalloc_pinned allocate n doubles. So do their kin
 * for the types below. */
#define MAGMA_DEFINE_MALLOC(name, allocator, T)                         \
  static inline magma_int_t name(T** ptr_ptr, size_t n) {               \
    return allocator((void**)ptr_ptr, magma_array_bytes(n, sizeof(T))); \
  }

#define MAGMA_DEFINE_MALLOCS(name, T)                  \
  MAGMA_DEFINE_MALLOC(name, magma_malloc, T)           \
  MAGMA_DEFINE_MALLOC(name##_cpu, magma_malloc_cpu, T) \
  MAGMA_DEFINE_MALLOC(name##_pinned, magma_malloc_pinned, T)

MAGMA_DEFINE_MALLOCS(magma_smalloc, float)
MAGMA_DEFINE_MALLOCS(magma_dmalloc, double)
MAGMA_DEFINE_MALLOCS(magma_cmalloc, magmaFloatComplex)
MAGMA_DEFINE_MALLOCS(magma_zmalloc, magmaDoubleComplex)
MAGMA_DEFINE_MALLOCS(magma_imalloc, magma_int_t)
MAGMA_DEFINE_MALLOCS(magma_index_malloc, magma_index_t)
MAGMA_DEFINE_MALLOCS(magma_uindex_malloc, magma_uindex_t)

#undef MAGMA_DEFINE_MALLOCS
#undef MAGMA_DEFINE_MALLOC

#ifdef MAGMA_HAVE_HIP
#include "magma_hip.h"
#define magma_queue_create_from_hip(device, stream, hipblas, hipsparse, queue_ptr)              \
  magma_queue_create_from_hip_internal(device, stream, hipblas, hipsparse, queue_ptr, __func__, \
                                       __FILE__, __LINE__)
#else
#include "magma_cuda_queue.h"
#define magma_queue_create_from_cuda(device, stream, cublas, cusparse, queue_ptr)              \
  magma_queue_create_from_cuda_internal(device, stream, cublas, cusparse, queue_ptr, __func__, \
                                        __FILE__, __LINE__)
#endif

#endif
