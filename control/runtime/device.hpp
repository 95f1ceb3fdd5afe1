// What a device offers, and which device the calling thread is on.
#pragma once

#include <cstddef>

#include "control/core/config.hpp"

namespace tephra {

struct DeviceLimits {
  const char* name = "";
  int arch = 0;  ///< 900 for sm_90. 0 on the host back end.
  int multiprocessors = 0;
  int warp_size = 0;
  std::size_t shared_per_block = 0;          ///< Bytes, for a kernel that opts in.
  std::size_t shared_per_block_default = 0;  ///< Bytes, for one that does not.
  std::size_t shared_per_multiprocessor = 0;
  int max_cluster_size = 1;  ///< Blocks. 1 if the card or our code for it predates sm_90.
  int max_threads_per_multiprocessor = 0;
  int registers_per_multiprocessor = 0;
  std::size_t l2_cache = 0;           ///< Bytes.
  std::size_t memory = 0;             ///< Bytes.
  bool reads_pageable_memory = true;  ///< Whether its routines can reach what malloc returns.
};

/// Makes `device` current in this thread until the end of the scope.
class TEPHRA_EXPORT DeviceScope {
 public:
  explicit DeviceScope(int device);
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope();

 private:
  int previous_;
  bool switched_;
};

}  // namespace tephra
