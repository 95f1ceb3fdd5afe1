// Problem sizes as the command line gives them.
#pragma once

#include <string_view>
#include <vector>

#include "control/core/index.hpp"

namespace tephra::testing {

struct Size {
  Index m;
  Index n;

  bool operator==(const Size&) const = default;
};

/// Reads `m[,n[,k]]`, each a number or `start:stop:step`. The ranges advance together until one of
/// them passes its stop, and a step of 0 holds a value. n is m unless given, and k is dropped.
/// Throws std::invalid_argument.
std::vector<Size> parse_sizes(std::string_view text);

}  // namespace tephra::testing
