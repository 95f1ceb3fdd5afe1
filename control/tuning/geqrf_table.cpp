#include "control/tuning/geqrf_table.hpp"

#include <limits>
#include <string_view>

#include "control/tuning/selection.hpp"

namespace tephra::tuning {
namespace {

/// By Step::Path.
constexpr std::string_view capitals = "-CTSBG";

}  // namespace

Step Step::of(const Choice& choice) {
  const std::size_t path = capitals.find(choice.path());
  const int columns = choice[choice.path()].value_or(0);
  if (path == std::string_view::npos || columns > std::numeric_limits<std::uint8_t>::max()) {
    return {};
  }
  return {static_cast<Path>(path), static_cast<std::uint8_t>(columns),
          choice.path() == 'B' && choice['g'].has_value()};
}

Choice Step::choice() const {
  const char capital = capitals[static_cast<std::size_t>(path)];
  const Choice word = columns == 0 ? Choice(capital) : Choice(capital, columns);
  return path == Path::any ? Choice() : gram_panel ? word.with(Choice('g')) : word;
}

Step GeqrfTable::step(Index m, Index n, Index count) const {
  return steps == nullptr ? Step() : Step::of(steps->cells[steps->index({m, n, count})].choice);
}

GeqrfTable geqrf_table(const DeviceLimits& device, Precision precision) {
  return {table_for(device).section(Routine::geqrf_batched, precision)};
}

}  // namespace tephra::tuning
