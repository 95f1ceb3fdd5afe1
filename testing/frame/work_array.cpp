#include "testing/frame/work_array.hpp"

#include <algorithm>

namespace tephra::testing {
namespace {

constexpr char all_bits = '\xFF';

}  // namespace

WorkArray::WorkArray(Space space, Index bytes, Index guard, magma_queue_t queue)
    : host_(space == Space::host ? bytes + 2 * guard : 0),
      start_(space == Space::host ? host_.data() : device_.emplace(bytes + 2 * guard).as<char>()),
      bytes_(bytes),
      guard_(guard),
      queue_(queue) {
  restore();
}

void WorkArray::restore() {
  if (guard_ == 0) {
    return;
  }
  std::ranges::fill(host_, all_bits);
  if (device_) {
    magma_memset_async(start_, all_bits, bytes_ + 2 * guard_, queue_);
    magma_queue_sync(queue_);
  }
}

bool WorkArray::overran() const {
  std::vector<char> seen(guard_);
  for (const Index first : {Index{0}, guard_ + bytes_}) {
    if (device_) {
      device_->download(seen.data(), first, guard_, queue_);
    } else {
      std::copy_n(start_ + first, guard_, seen.data());
    }
    if (std::ranges::count(seen, all_bits) != guard_) {
      return true;
    }
  }
  return false;
}

}  // namespace tephra::testing
