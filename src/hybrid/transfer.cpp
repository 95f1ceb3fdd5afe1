// The driver moves pageable memory through a pinned buffer on one core, which is several times
// slower than the link. Here all cores fill or drain one buffer while the other is on its way.
#include "src/hybrid/transfer.hpp"

#include <cstddef>
#include <optional>

#include "control/core/error.hpp"
#include "control/runtime/pinned_scratch.hpp"
#include "src/hybrid/cores.hpp"

namespace tephra::hybrid {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{8} << 20;

void copy_on_host(const Copy& what) {
  copy_on_cores(
      what.runs, what.run_bytes,
      [&](std::size_t run) {
        return static_cast<const std::byte*>(what.from) + run * what.from_pitch;
      },
      [&](std::size_t run) { return static_cast<std::byte*>(what.to) + run * what.to_pitch; });
}

/// A copy in chunks of whole runs, each in two legs that meet in a buffer.
class Relay {
 public:
  Relay(Queue& queue, const Copy& what)
      : queue_(queue),
        what_(what),
        runs_(chunk_bytes / what.run_bytes),
        chunks_(ceil_div(what.runs, runs_)),
        buffers_(queue, 2 * chunk_bytes) {}

  void send() const {
    for (std::size_t chunk = 0; chunk < chunks_; ++chunk) {
      copy_on_host(first_leg(chunk));
      queue_.sync();
      backend().copy(second_leg(chunk), queue_.stream());
    }
  }

  void receive() const {
    backend().copy(first_leg(0), queue_.stream());
    for (std::size_t chunk = 0; chunk < chunks_; ++chunk) {
      queue_.sync();
      if (chunk + 1 < chunks_) {
        backend().copy(first_leg(chunk + 1), queue_.stream());
      }
      copy_on_host(second_leg(chunk));
    }
  }

 private:
  [[nodiscard]] std::byte* buffer(std::size_t chunk) const {
    return static_cast<std::byte*>(buffers_.data()) + chunk % 2 * chunk_bytes;
  }
  [[nodiscard]] std::size_t runs_of(std::size_t chunk) const {
    return lesser(runs_, what_.runs - chunk * runs_);
  }

  [[nodiscard]] Copy first_leg(std::size_t chunk) const {
    const auto* const from =
        static_cast<const std::byte*>(what_.from) + chunk * runs_ * what_.from_pitch;
    return {buffer(chunk),    what_.run_bytes, from,
            what_.from_pitch, what_.run_bytes, runs_of(chunk)};
  }
  [[nodiscard]] Copy second_leg(std::size_t chunk) const {
    auto* const to = static_cast<std::byte*>(what_.to) + chunk * runs_ * what_.to_pitch;
    return {to, what_.to_pitch, buffer(chunk), what_.run_bytes, what_.run_bytes, runs_of(chunk)};
  }

  Queue& queue_;
  Copy what_;
  std::size_t runs_;
  std::size_t chunks_;
  PinnedScratch buffers_;
};

/// None if there is no pinned memory, since a routine may have changed its data by now.
std::optional<Relay> relay_for(Queue& queue, const Copy& what) {
  try {
    return std::optional<Relay>(std::in_place, queue, what);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

void transfer(Queue& queue, const Copy& what) {
  const bool large = what.runs * what.run_bytes >= 2 * chunk_bytes && what.run_bytes <= chunk_bytes;
  if (large && queue.runs_kernels() && !queue.capturing()) {
    const bool sends = backend().locate(what.from) == Memory::pageable;
    const bool receives = backend().locate(what.to) == Memory::pageable;
    if (const auto relay = sends != receives ? relay_for(queue, what) : std::nullopt) {
      sends ? relay->send() : relay->receive();
      return;
    }
  }
  backend().copy(what, queue.stream());
}

}  // namespace tephra::hybrid
