#include "tools/magma_tune/routines.hpp"

#include <algorithm>
#include <cmath>

namespace tephra::tuner {
namespace {

using tuning::Axis;
using tuning::Section;

/// The end of the interval before the one that ends at `end`, or 0.
Index start_of(const Axis& axis, Index end) {
  const auto at = std::ranges::lower_bound(axis, end);
  return at == axis.begin() ? 0 : *(at - 1);
}

Index odd_middle(const Axis& axis, Index end) {
  return lesser((start_of(axis, end) + end) / 2 | 1, end);
}

Index geometric_mean(Index a, Index b) {
  return std::llround(std::sqrt(static_cast<double>(a) * static_cast<double>(b)));
}

}  // namespace

Index Problem::element_bytes() const {
  return with_scalar(precision, [](auto zero) { return Index{sizeof zero}; });
}

Index Problem::bytes() const {
  return element_bytes() * shape.m * shape.n * shape.count;
}

bool Problem::is_complex() const {
  return precision == Precision::c || precision == Precision::z;
}

std::string Problem::name() const {
  return name_of(routine, precision) + ", " + to_string(shape);
}

// Every size at which a kernel variant ends is on an axis.
Traits traits_of(Routine routine) {
  const Axis counts{16, 128, 1024, 8192};
  switch (routine) {
    case Routine::geqrf_batched:
      return {counts,
              {4,   8,   16,  24,  32,   48,   64,   80,   96,    128,   192,
               256, 384, 512, 768, 1024, 2048, 4096, 8192, 16384, 32768, 65536},
              {4, 8, 16, 24, 32, 48, 64, 80, 96, 128, 192, 256, 512, 1024},
              1};
    case Routine::getrf_batched:
      return {counts,
              {8, 16, 32, 48, 64, 96, 128, 192, 256, 512, 1024, 2048, 4096},
              {8, 16, 32, 48, 64, 96, 128, 192, 256, 512, 1024, 2048},
              1};
    case Routine::potrf_batched:
      return {counts,
              {},
              {8,   16,  24,  32,  40,  48,  64,  80,  96,   112,
               128, 144, 160, 192, 256, 384, 512, 768, 1024, 2048},
              1};
    case Routine::syevd_batched:
    case Routine::gesvj_batched:
      return {counts, {}, {4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256, 512}, 16};
    case Routine::geqrf:
    case Routine::getrf:
    case Routine::potrf:
      break;
  }
  return {{1}, {}, {64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768}, 1};
}

Section unmeasured_section(Routine routine, Precision precision, const tuning::Table& start) {
  const Traits traits = traits_of(routine);
  const Axis heights = traits.square() ? Axis{traits.widths.back()} : traits.heights;
  Section section{routine, precision, traits.counts, heights, traits.widths, {}};
  for (std::size_t i = 0; i < traits.counts.size() * heights.size() * traits.widths.size(); ++i) {
    section.cells.push_back({start.choice(routine, precision, section.corner(i))});
  }
  return section;
}

std::vector<Problem> samples_of(const Section& section, std::size_t cell) {
  const Traits traits = traits_of(section.routine);
  const Shape corner = section.corner(cell);
  const Index n = odd_middle(section.widths, corner.n);
  Problem large{
      section.routine, section.precision, {traits.square() ? corner.n : corner.m, corner.n}};
  Problem middle = large;
  middle.shape = {traits.square() ? n : odd_middle(section.heights, corner.m), n};

  const Index least = start_of(section.counts, corner.count) + 1;
  if (traits.batched()) {
    constexpr Index most = Index{1} << 20;
    const Index filling = traits.filling_bytes() / large.bytes();
    // The last interval has no end, and is timed over several waves.
    large.shape.count = corner.count == section.counts.back()
                            ? std::clamp(filling, lesser(3 * least, most), most)
                            : lesser(greater(4 * filling, 2 * least), corner.count);
    large.shape.count = greater(large.shape.count, least);
    middle.shape.count = geometric_mean(least, large.shape.count);
  }
  return {large, middle};
}

double rank_of(const Section& section, std::size_t cell) {
  const Traits traits = traits_of(section.routine);
  const Shape corner = section.corner(cell);
  const Problem problem{section.routine, section.precision, corner};
  const auto size = static_cast<double>((traits.square() ? corner.n : corner.m) * corner.n);
  return size * std::sqrt(size) * static_cast<double>(corner.count * traits.effort) *
         (problem.is_complex() ? 4 : 1);
}

}  // namespace tephra::tuner
