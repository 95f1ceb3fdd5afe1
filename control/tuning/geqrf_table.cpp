#include "control/tuning/geqrf_table.hpp"

#include <algorithm>
#include <array>

namespace tephra::tuning {
namespace {

constexpr std::array<Index, 1> everything{1};
constexpr std::array<Step, 1> no_preference{};
constexpr GeqrfTable untuned{"default", everything, everything, everything, no_preference};

std::size_t interval(std::span<const Index> ends, Index value) {
  return std::lower_bound(ends.begin(), ends.end() - 1, value) - ends.begin();
}

}  // namespace

std::size_t GeqrfTable::cell(Index m, Index n, Index count) const {
  return (interval(counts, count) * heights.size() + interval(heights, m)) * widths.size() +
         interval(widths, n);
}

const GeqrfTable& geqrf_table(const DeviceLimits& /*device*/, Precision /*precision*/) {
  return untuned;
}

}  // namespace tephra::tuning
