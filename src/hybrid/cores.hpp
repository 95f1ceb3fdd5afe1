// Copies within host memory. One core moves several times less than the link to the device does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "control/core/index.hpp"

namespace tephra::hybrid {

/// Copies `runs` runs of `run_bytes`, each from `from(run)` to `to(run)`.
template <class From, class To>
void copy_on_cores(std::size_t runs, std::size_t run_bytes, From from, To to) {
  // Cores take pieces as they come free, so that a slow one does not hold up the rest.
  const std::size_t bytes = runs * run_bytes;
  const std::size_t piece = std::clamp<std::size_t>(bytes / 32, 8 << 10, 64 << 10);
#pragma omp parallel for schedule(dynamic) if (bytes > 4 * piece)
  for (std::size_t first = 0; first < bytes; first += piece) {
    std::size_t left = lesser(piece, bytes - first);
    for (std::size_t run = first / run_bytes, at = first % run_bytes; left > 0; ++run, at = 0) {
      const std::size_t size = lesser(left, run_bytes - at);
      std::memcpy(reinterpret_cast<std::byte*>(to(run)) + at,
                  reinterpret_cast<const std::byte*>(from(run)) + at, size);
      left -= size;
    }
  }
}

}  // namespace tephra::hybrid
