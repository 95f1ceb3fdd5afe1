#include "control/runtime/pinned_scratch.hpp"

#include <unistd.h>

#include <bit>
#include <map>
#include <mutex>

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"

namespace tephra {
namespace {

constexpr std::size_t smallest_block = std::size_t{64} << 10;

/// A 64th of the machine's memory, but enough for the buffers of copies.
std::size_t most_idle() {
  static const auto memory =
      static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return greater(memory / 64, std::size_t{256} << 20);
}

struct IdleBlocks {
  std::mutex mutex;
  std::multimap<std::size_t, void*> by_size;
  std::size_t bytes = 0;
};

/// Never destroyed, so that static destructors may call the library.
IdleBlocks& idle_blocks() {
  static auto* const blocks = new IdleBlocks;
  return *blocks;
}

void* take(std::size_t bytes) {
  IdleBlocks& idle = idle_blocks();
  const std::scoped_lock lock(idle.mutex);
  const auto found = idle.by_size.find(bytes);
  if (found == idle.by_size.end()) {
    return nullptr;
  }
  idle.bytes -= bytes;
  return idle.by_size.extract(found).mapped();
}

bool keep(void* block, std::size_t bytes) {
  IdleBlocks& idle = idle_blocks();
  const std::scoped_lock lock(idle.mutex);
  if (idle.bytes + bytes > most_idle()) {
    return false;
  }
  idle.by_size.emplace(bytes, block);
  idle.bytes += bytes;
  return true;
}

}  // namespace

PinnedScratch::PinnedScratch(Queue& queue, std::size_t bytes) : queue_(queue) {
  if (bytes > 0) {
    // Few sizes, so that a block serves again, but not so few that much is pinned in vain.
    bytes_ = round_up(bytes, greater(std::bit_floor(bytes) / 4, smallest_block));
    data_ = take(bytes_);
    if (data_ == nullptr) {
      data_ = backend().allocate(Memory::pinned, bytes_);
    }
  }
}

PinnedScratch::~PinnedScratch() {
  if (data_ != nullptr) {
    ignoring_failure([&] { queue_.sync(); });
    bool kept = false;
    ignoring_failure([&] { kept = keep(data_, bytes_); });
    if (!kept) {
      ignoring_failure([&] { backend().release(Memory::pinned, data_); });
    }
  }
}

void PinnedScratch::trim() {
  IdleBlocks& idle = idle_blocks();
  const std::scoped_lock lock(idle.mutex);
  while (!idle.by_size.empty()) {
    const auto block = idle.by_size.extract(idle.by_size.begin());
    idle.bytes -= block.key();
    backend().release(Memory::pinned, block.mapped());
  }
}

}  // namespace tephra
