#include "control/tuning/geqrf_table.hpp"

#include <algorithm>
#include <array>

#include "control/tuning/geqrf_h100.hpp"

namespace tephra::tuning {
namespace {

constexpr std::array<Index, 1> everything{1};
constexpr std::array<Step, 1> no_preference{};
constexpr GeqrfTable untuned{"default", everything, everything, everything, no_preference};

constexpr GeqrfTable measured(std::string_view name, const geqrf_axes::Steps& steps) {
  return {name, geqrf_axes::counts, geqrf_axes::heights, geqrf_axes::widths, steps};
}

constexpr std::array h100{
    measured("h100", geqrf_axes::h100::s), measured("h100", geqrf_axes::h100::d),
    measured("h100", geqrf_axes::h100::c), measured("h100", geqrf_axes::h100::z)};

std::size_t interval(std::span<const Index> ends, Index value) {
  return std::lower_bound(ends.begin(), ends.end() - 1, value) - ends.begin();
}

}  // namespace

std::size_t GeqrfTable::cell(Index m, Index n, Index count) const {
  return (interval(counts, count) * heights.size() + interval(heights, m)) * widths.size() +
         interval(widths, n);
}

const GeqrfTable& geqrf_table(const DeviceLimits& device, Precision precision) {
  const std::size_t index = std::string_view("sdcz").find(static_cast<char>(precision));
  return device.arch == 900 ? h100.at(index) : untuned;
}

}  // namespace tephra::tuning
