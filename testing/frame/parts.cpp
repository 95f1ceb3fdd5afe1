#include "testing/frame/parts.hpp"

#include <algorithm>
#include <cmath>

#include "testing/frame/random.hpp"

namespace tephra::testing {

Parts::Parts(Index count, std::optional<std::uint64_t> seed) : shares_(count) {
  Random random(seed.value_or(1));
  for (double& share : shares_) {
    share = seed ? std::clamp(1.2 * random.uniform() - 0.1, 0.0, 1.0) : random.uniform();
  }
}

Info Parts::of(Info extent, Index b) const {
  return static_cast<Info>(std::ceil(shares_[b] * extent));
}

Info* Parts::sizes(Info extent) {
  return array(extent, false);
}

Info* Parts::all(Info value) {
  return array(value, true);
}

Info* Parts::array(Info value, bool whole) {
  const Index count = std::ssize(shares_);
  const auto [entry, is_new] =
      arrays_.try_emplace(2 * Index{value} + (whole ? 1 : 0), (count + 1) * Index{sizeof(Info)});
  if (is_new) {
    std::vector<Info> values(count + 1, value);
    for (Index b = 0; b < count && !whole; ++b) {
      values[b] = of(value, b);
    }
    entry->second.upload(values.data(), nullptr);
  }
  return entry->second.as<Info>();
}

}  // namespace tephra::testing
