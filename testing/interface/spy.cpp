#include "testing/interface/spy.hpp"

#include <link.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <mutex>
#include <new>
#include <span>
#include <string_view>

namespace tephra::spy {
namespace {

struct Holding {
  void* resource;
  const char* allocator;
};

// Nothing here may allocate.
constinit std::mutex mutex;
constinit std::array<Holding, 1 << 14> ledger{};
constinit std::atomic<std::size_t> held = 0;
constinit std::atomic<int> countdown = 0;
constinit std::atomic<const char*> refuser = nullptr;

/// The emulator's own containers stand for a driver's, which the CUDA back end never sees fail.
bool is_ours(std::string_view allocator, const void* caller) {
  dl_find_object found{};
  if (_dl_find_object(const_cast<void*>(caller), &found) != 0) {
    return false;
  }
  const std::string_view path = found.dlfo_link_map->l_name;
  return path.find("/libmagma") != std::string_view::npos &&
         (allocator != "new" || path.find("/emulator/") == std::string_view::npos);
}

void* allocate(const char* allocator, std::size_t bytes, const void* caller) {
  const Request request(allocator, caller);
  void* const memory = request.refused() ? nullptr : TEPHRA_NEXT(malloc)(bytes);
  request.grant(memory);
  return memory;
}

void* allocate_or_throw(std::size_t bytes, const void* caller) {
  void* const memory = allocate("new", bytes, caller);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

}  // namespace

Request::Request(const char* allocator, const void* caller)
    : allocator_(allocator),
      ours_(is_ours(allocator, caller)),
      refused_(ours_ && --countdown == 0) {
  if (refused_) {
    refuser = allocator;
  }
}

void Request::grant(void* resource) const {
  if (ours_ && resource != nullptr) {
    const std::scoped_lock lock(mutex);
    if (held == ledger.size()) {
      std::abort();
    }
    ledger[held++] = {resource, allocator_};
  }
}

void forget(void* resource) {
  if (held > 0) {
    const std::scoped_lock lock(mutex);
    const auto holdings = std::span(ledger).first(held);
    const auto found = std::ranges::find(holdings, resource, &Holding::resource);
    if (found != holdings.end()) {
      *found = ledger[--held];
    }
  }
}

extern "C" {

/// Refuses the nth request from now, or none if that is 0. Returns the allocator that has refused
/// one since the last call, or null.
TEPHRA_EXPORT const char* spy_refuse(int nth) {
  countdown = nth;
  return refuser.exchange(nullptr);
}

/// The allocator of one of the resources that have not been given back, or null past the last.
TEPHRA_EXPORT const char* spy_holding(std::size_t index) {
  const std::scoped_lock lock(mutex);
  return index < held ? ledger[index].allocator : nullptr;
}
}

}  // namespace tephra::spy

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
extern "C" {

TEPHRA_EXPORT void* malloc(std::size_t bytes) noexcept {
  return tephra::spy::allocate("malloc", bytes, __builtin_return_address(0));
}

TEPHRA_EXPORT int posix_memalign(void** memory, std::size_t alignment, std::size_t bytes) noexcept {
  const tephra::spy::Request request("posix_memalign", __builtin_return_address(0));
  const int status =
      request.refused() ? ENOMEM : TEPHRA_NEXT(posix_memalign)(memory, alignment, bytes);
  request.grant(status == 0 ? *memory : nullptr);
  return status;
}

TEPHRA_EXPORT void free(void* memory) noexcept {
  tephra::spy::forget(memory);
  TEPHRA_NEXT(free)(memory);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

void* operator new(std::size_t bytes) {
  return tephra::spy::allocate_or_throw(bytes, __builtin_return_address(0));
}

void* operator new[](std::size_t bytes) {
  return tephra::spy::allocate_or_throw(bytes, __builtin_return_address(0));
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete[](void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}

void operator delete[](void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}
