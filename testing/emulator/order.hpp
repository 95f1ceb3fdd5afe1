// The emulator's two ways round.
#pragma once

#include <cstdlib>
#include <string_view>

namespace tephra::emulator {

/// Whether TEPHRA_EMULATOR_ORDER reverses the order of lanes, warps, blocks and streams.
inline bool reversed() {
  static const bool setting = [] {
    const char* order = std::getenv("TEPHRA_EMULATOR_ORDER");
    return order != nullptr && std::string_view(order) == "reverse";
  }();
  return setting;
}

}  // namespace tephra::emulator
