// The workspace parameters of entry points that follow LAPACK.
#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "src/api/boundary.hpp"

namespace tephra::api {

/// LAPACK's `work` and `lwork`, which only queries use.
template <Scalar T>
struct Workspace {
  T* work;
  Index size;
  std::string_view name = "work";

  [[nodiscard]] bool query() const { return size == -1; }

  /// What stands for an array in checks: a query needs none.
  [[nodiscard]] const T* or_unused(const T* array) const {
    static constexpr T unused{};
    return query() ? &unused : array;
  }

  /// Checks that there are `least` elements, and writes that `best` are wanted. Returns whether
  /// that is all to do.
  [[nodiscard]] bool answers(Index least, Index best) const {
    require(work != nullptr || !query(), name);
    // This much is always enough, so that an answer stays an int when it is rounded up.
    constexpr Index plenty = 1 << 30;
    require(query() || size >= lesser(least, plenty), "lwork");
    if (work != nullptr && size != 0) {
      const Index wanted = std::clamp<Index>(best, 1, plenty);
      const auto nearest = static_cast<Real<T>>(wanted);
      work[0] =
          static_cast<Index>(nearest) < wanted ? std::nextafter(nearest, 2 * nearest) : nearest;
    }
    return query();
  }
};

}  // namespace tephra::api
