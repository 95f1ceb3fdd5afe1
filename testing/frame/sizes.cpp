#include "testing/frame/sizes.hpp"

#include <cstddef>
#include <limits>
#include <stdexcept>
#include <string>

#include "control/io/file.hpp"
#include "testing/frame/number.hpp"

namespace tephra::testing {
namespace {

constexpr Index most_sizes = 1'000'000;

struct Range {
  Index start;
  Index step;
  Index length;  ///< Of no meaning when the step is 0.

  Index operator[](Index i) const { return start + i * step; }
};

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.push_back(text.substr(0, end));
  }
  return pieces;
}

Range parse_range(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  const Index start = parse_number(parts[0], 0);
  if (parts.size() == 1) {
    return {start, 0, 1};
  }
  const std::string quoted = io::quote(text);
  if (parts.size() != 3) {
    throw std::invalid_argument(quoted + " is not start:stop:step");
  }

  const Index stop = parse_number(parts[1], 0);
  const Index step = parse_number(parts[2], std::numeric_limits<int>::min());
  if (step == 0) {
    return {start, 0, 1};
  }
  if ((stop - start) * step < 0) {
    throw std::invalid_argument(quoted + " steps away from its stop");
  }
  return {start, step, (stop - start) / step + 1};
}

}  // namespace

std::vector<Size> parse_sizes(std::string_view text) {
  std::vector<Range> ranges;
  Index length = 0;
  for (const std::string_view piece : split(text, ',')) {
    const Range range = ranges.emplace_back(parse_range(piece));
    if (range.step != 0) {
      length = length == 0 ? range.length : lesser(length, range.length);
    }
  }
  if (ranges.size() > 3) {
    throw std::invalid_argument("a size is at most m,n,k");
  }
  if (length > most_sizes) {
    throw std::invalid_argument("the range has over a million sizes");
  }

  const Range m = ranges[0];
  const Range n = ranges[ranges.size() > 1 ? 1 : 0];
  std::vector<Size> sizes(greater<Index>(length, 1));
  for (Index i = 0; i < std::ssize(sizes); ++i) {
    sizes[i] = {m[i], n[i]};
  }
  return sizes;
}

}  // namespace tephra::testing
