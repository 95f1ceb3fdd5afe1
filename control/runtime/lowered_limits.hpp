// Runs a card as if it were a smaller one.
#pragma once

#include <cstdlib>

#include "control/core/index.hpp"
#include "control/runtime/device.hpp"

namespace tephra {

/// Lowers `limits` to MAGMA_SHARED_MEMORY_KB, though not under the 64 that the kernels count on,
/// and to no clusters if MAGMA_NO_CLUSTERS is 1.
inline DeviceLimits lowered(DeviceLimits limits) {
  const auto setting = [](const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? 0 : std::strtol(value, nullptr, 10);
  };
  const long kb = setting("MAGMA_SHARED_MEMORY_KB");
  const std::size_t wanted = greater(kb, 64L);
  if (kb > 0 && wanted < limits.shared_per_block >> 10) {
    const std::size_t excess = limits.shared_per_block - (wanted << 10);
    limits.shared_per_block -= excess;
    limits.shared_per_multiprocessor -= excess;
  }
  if (setting("MAGMA_NO_CLUSTERS") > 0) {
    limits.max_cluster_size = 1;
  }
  return limits;
}

}  // namespace tephra
