#include "control/runtime/cuda/limits.hpp"

#include "control/runtime/cuda/check.hpp"
#include "control/runtime/cuda/kernels.hpp"
#include "control/runtime/lowered_limits.hpp"

namespace tephra::cuda {

DeviceLimits read_limits(int device, std::string& name) {
  const OutsideCapture outside;
  cudaDeviceProp gpu{};
  check(cudaGetDeviceProperties(&gpu, device), "cudaGetDeviceProperties");
  name = gpu.name;
  constexpr int portable_cluster_size = 8;
  const int arch = 100 * gpu.major + 10 * gpu.minor;
  const bool clusters = gpu.clusterLaunch != 0 && kernels_arch(device, arch) >= 900;
  return lowered({.name = name.c_str(),
                  .arch = arch,
                  .multiprocessors = gpu.multiProcessorCount,
                  .warp_size = gpu.warpSize,
                  .shared_per_block = gpu.sharedMemPerBlockOptin,
                  .shared_per_block_default = gpu.sharedMemPerBlock,
                  .shared_per_multiprocessor = gpu.sharedMemPerMultiprocessor,
                  .max_cluster_size = clusters ? portable_cluster_size : 1,
                  .max_threads_per_multiprocessor = gpu.maxThreadsPerMultiProcessor,
                  .registers_per_multiprocessor = gpu.regsPerMultiprocessor,
                  .l2_cache = static_cast<std::size_t>(gpu.l2CacheSize),
                  .memory = gpu.totalGlobalMem,
                  .reads_pageable_memory = gpu.pageableMemoryAccess != 0});
}

}  // namespace tephra::cuda
