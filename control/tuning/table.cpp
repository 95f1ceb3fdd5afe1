#include "control/tuning/table.hpp"

#include <algorithm>

namespace tephra::tuning {
namespace {

std::size_t interval(const Axis& ends, Index size) {
  return std::lower_bound(ends.begin(), ends.end() - 1, size) - ends.begin();
}

}  // namespace

std::string name_of(Routine routine, Precision precision) {
  return static_cast<char>(precision) + std::string(name_of(routine));
}

std::string to_string(Shape shape) {
  return std::to_string(shape.count) + " of " + std::to_string(shape.m) + 'x' +
         std::to_string(shape.n);
}

std::size_t Section::index(Shape shape) const {
  const std::size_t row =
      interval(counts, shape.count) * heights.size() + interval(heights, shape.m);
  return row * widths.size() + interval(widths, shape.n);
}

Shape Section::corner(std::size_t index) const {
  const std::size_t row = index / widths.size();
  return {heights[row % heights.size()], widths[index % widths.size()],
          counts[row / heights.size()]};
}

Card Card::of(const DeviceLimits& limits) {
  return {.device = limits.name,
          .arch = limits.arch,
          .multiprocessors = limits.multiprocessors,
          .warp = limits.warp_size,
          .shared_kb = static_cast<int>(limits.shared_per_block >> 10),
          .cluster = limits.max_cluster_size};
}

const Section* Table::section(Routine routine, Precision precision) const {
  const auto found = std::ranges::find_if(sections, [=](const Section& candidate) {
    return candidate.routine == routine && candidate.precision == precision;
  });
  return found == sections.end() ? nullptr : &*found;
}

Choice Table::choice(Routine routine, Precision precision, Shape shape) const {
  const Section* found = section(routine, precision);
  return found == nullptr ? Choice() : found->cells[found->index(shape)].choice;
}

}  // namespace tephra::tuning
