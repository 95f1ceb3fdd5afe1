// From a variant chosen at run time to the kernel compiled for it.
#pragma once

#include <cstddef>
#include <type_traits>

#include "control/core/error.hpp"

namespace tephra::simt {

/// Calls `launch(std::integral_constant<std::size_t, variant>)`, for a variant in [0, Count).
template <std::size_t Count, class Launch>
void with_variant(int variant, Launch launch) {
  if constexpr (Count == 0) {
    throw Error(ErrorCode::unexpected, "there is no such kernel variant");
  } else if (variant == static_cast<int>(Count) - 1) {
    launch(std::integral_constant<std::size_t, Count - 1>{});
  } else {
    with_variant<Count - 1>(variant, launch);
  }
}

}  // namespace tephra::simt
