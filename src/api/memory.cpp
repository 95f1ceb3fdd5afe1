// Memory. An allocation of zero bytes gives a pointer that can be freed, and a failed one gives
// null. Freeing null does nothing.
// @header magma_runtime.h
#include <algorithm>
#include <cstdlib>

#include "control/runtime/backend.hpp"
#include "src/api/boundary.hpp"
#include "src/api/on_queue.hpp"

namespace tephra::api {
namespace {

Status allocate(Memory kind, void** ptr_ptr, size_t bytes) {
  require(ptr_ptr != nullptr, "ptr_ptr");
  *ptr_ptr = nullptr;
  // A count that has wrapped around is refused here, before an allocator rounds it up to nothing.
  if (bytes > PTRDIFF_MAX) {
    return kind == Memory::device ? MAGMA_ERR_DEVICE_ALLOC : MAGMA_ERR_HOST_ALLOC;
  }
  bytes = std::max<size_t>(bytes, 1);
  if (kind == Memory::pageable) {
    return posix_memalign(ptr_ptr, 64, bytes) == 0 ? MAGMA_SUCCESS : MAGMA_ERR_HOST_ALLOC;
  }
  *ptr_ptr = backend().allocate(kind, bytes);
  return MAGMA_SUCCESS;
}

Status release(Memory kind, void* ptr) {
  if (ptr != nullptr) {
    backend().release(kind, ptr);
  }
  return MAGMA_SUCCESS;
}

/// Allocates on the current device, aligned to 256 bytes, or returns MAGMA_ERR_DEVICE_ALLOC.
/// @api magma_malloc
Status malloc_device(magma_ptr* ptr_ptr, size_t bytes) {
  return allocate(Memory::device, ptr_ptr, bytes);
}

/// Allocates ordinary host memory, aligned to 64 bytes, or returns MAGMA_ERR_HOST_ALLOC.
/// @api magma_malloc_cpu
Status malloc_cpu(void** ptr_ptr, size_t bytes) {
  return allocate(Memory::pageable, ptr_ptr, bytes);
}

/// Allocates host memory that every device can reach, or returns MAGMA_ERR_HOST_ALLOC.
/// @api magma_malloc_pinned
Status malloc_pinned(void** ptr_ptr, size_t bytes) {
  return allocate(Memory::pinned, ptr_ptr, bytes);
}

/// magma_free: frees what magma_malloc gave. It may wait for the device.
/// @api magma_free_internal
Status free_device(magma_ptr ptr, CallSite /*caller*/) {
  return release(Memory::device, ptr);
}

/// Frees what magma_malloc_cpu gave.
/// @api magma_free_cpu
Status free_cpu(void* ptr) {
  std::free(ptr);
  return MAGMA_SUCCESS;
}

/// magma_free_pinned: frees what magma_malloc_pinned gave. It may wait for the device.
/// @api magma_free_pinned_internal
Status free_pinned(void* ptr, CallSite /*caller*/) {
  return release(Memory::pinned, ptr);
}

/// 1 if `ptr` points into device or managed memory, 0 if into the host's, and -1 if that cannot be
/// told.
/// @api magma_is_devptr
magma_int_t is_devptr(const void* ptr) {
  try {
    return backend().locate(ptr) == Memory::device ? 1 : 0;
  } catch (const Error&) {
    return -1;
  }
}

/// The free and the total bytes of the current device.
/// @api magma_mem_info
Status mem_info(size_t* freeMem, size_t* totalMem) {
  require(freeMem != nullptr, "freeMem");
  require(totalMem != nullptr, "totalMem");
  const MemoryUsage usage = backend().memory_usage();
  *freeMem = usage.free;
  *totalMem = usage.total;
  return MAGMA_SUCCESS;
}

/// The free bytes of the queue's device.
/// @api magma_mem_size
size_t mem_size(magma_queue_t queue) {
  const OnQueue on(queue);
  return backend().memory_usage().free;
}

/// Sets `count` bytes of device memory to `value`, in the order of the queue. Does not wait.
/// @api magma_memset_async
Status memset_async(void* ptr, int value, size_t count, magma_queue_t queue) {
  require(ptr != nullptr || count == 0, "ptr");
  if (count > 0) {
    OnQueue on(queue);
    backend().fill(ptr, value, count, on->stream());
  }
  return MAGMA_SUCCESS;
}

/// Sets `count` bytes of device memory to `value`, on the default stream, and waits.
/// @api magma_memset
Status memset_and_wait(void* ptr, int value, size_t count) {
  memset_async(ptr, value, count, nullptr);
  backend().sync_stream(nullptr);
  return MAGMA_SUCCESS;
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/memory.inc"
