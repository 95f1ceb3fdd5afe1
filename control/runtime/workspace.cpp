#include "control/runtime/workspace.hpp"

#include <atomic>
#include <limits>

#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"

namespace tephra {
namespace {

constinit std::atomic<std::size_t> limit = std::numeric_limits<std::size_t>::max();

}  // namespace

Scratch::Scratch(Queue& queue, std::size_t bytes) : stream_(queue.stream()) {
  if (bytes > limit) {
    throw Error(ErrorCode::device_allocation,
                std::to_string(bytes) + " bytes of workspace are over the limit");
  }
  if (bytes > 0) {
    data_ = backend().allocate_scratch(bytes, stream_);
  }
}

Scratch::~Scratch() {
  if (data_ != nullptr) {
    ignoring_failure([&] { backend().release_scratch(data_, stream_); });
  }
}

std::size_t Scratch::set_limit(std::size_t bytes) {
  return limit.exchange(bytes);
}

}  // namespace tephra
