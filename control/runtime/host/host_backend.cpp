#include "control/runtime/host/host_backend.hpp"

#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <iterator>
#include <memory>

#include "control/core/error.hpp"

namespace tephra {
namespace {

std::size_t bytes_in(int pages_setting) {
  return static_cast<std::size_t>(sysconf(pages_setting) * sysconf(_SC_PAGESIZE));
}

void* allocate_aligned(Memory kind, std::size_t bytes) {
  void* memory = nullptr;
  if (posix_memalign(&memory, 256, bytes) != 0) {
    throw Error(kind == Memory::device ? ErrorCode::device_allocation : ErrorCode::host_allocation,
                "cannot allocate " + std::to_string(bytes) + " bytes");
  }
  return memory;
}

}  // namespace

HostBackend::HostBackend()
    : limits_{.name = "CPU",
              .multiprocessors = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)),
              .memory = bytes_in(_SC_PHYS_PAGES)} {}

void* HostBackend::allocate(Memory kind, std::size_t bytes) {
  std::unique_ptr<void, void (*)(void*)> memory(allocate_aligned(kind, bytes), std::free);
  const std::scoped_lock lock(mutex_);
  allocations_[memory.get()] = {kind, static_cast<std::byte*>(memory.get()) + bytes};
  return memory.release();
}

void HostBackend::release(Memory kind, void* memory) {
  const std::scoped_lock lock(mutex_);
  const auto found = allocations_.find(memory);
  if (found == allocations_.end() || found->second.kind != kind) {
    throw Error(ErrorCode::invalid_pointer, "the pointer is not from the matching allocator");
  }
  allocations_.erase(found);
  std::free(memory);
}

Memory HostBackend::locate(const void* address) {
  const std::scoped_lock lock(mutex_);
  const auto next = allocations_.upper_bound(address);
  if (next == allocations_.begin()) {
    return Memory::pageable;
  }
  const Allocation& nearest = std::prev(next)->second;
  return std::less<>{}(address, nearest.end) ? nearest.kind : Memory::pageable;
}

MemoryUsage HostBackend::memory_usage() {
  return {.free = bytes_in(_SC_AVPHYS_PAGES), .total = limits_.memory};
}

void HostBackend::fill(void* memory, int byte, std::size_t bytes, Stream /*stream*/) {
  std::memset(memory, byte, bytes);
}

void HostBackend::copy(const Copy& what, Stream /*stream*/) {
  for (std::size_t run = 0; run < what.runs; ++run) {
    std::memmove(static_cast<std::byte*>(what.to) + run * what.to_pitch,
                 static_cast<const std::byte*>(what.from) + run * what.from_pitch, what.run_bytes);
  }
}

void* HostBackend::allocate_scratch(std::size_t bytes, Stream /*stream*/) {
  return allocate_aligned(Memory::device, bytes);
}

void HostBackend::release_scratch(void* memory, Stream /*stream*/) {
  std::free(memory);
}

}  // namespace tephra
