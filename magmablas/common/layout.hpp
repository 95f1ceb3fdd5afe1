// How a kernel spreads a matrix over the registers of a team of threads.
#pragma once

#include <array>
#include <cstddef>

#include "control/core/config.hpp"
#include "control/core/index.hpp"

namespace tephra {

/// A team of `down` by `across` threads deals out the elements cyclically, so that all stay busy
/// as the factorization shrinks. Each thread holds `rows` by `cols` of them.
struct Layout {
  int down;
  int across;
  int rows;
  int cols;

  [[nodiscard]] TEPHRA_HOST_DEVICE constexpr int threads() const { return down * across; }
  [[nodiscard]] TEPHRA_HOST_DEVICE constexpr int height() const { return down * rows; }
  [[nodiscard]] TEPHRA_HOST_DEVICE constexpr int width() const { return across * cols; }
};

/// The index of the first layout that `suits`, or -1.
template <std::size_t N, class Predicate>
constexpr int first_that(const std::array<Layout, N>& layouts, Predicate suits) {
  for (std::size_t i = 0; i < N; ++i) {
    if (suits(layouts[i])) {
      return static_cast<int>(i);
    }
  }
  return -1;
}

}  // namespace tephra
