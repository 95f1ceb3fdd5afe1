// Stream-ordered memory for workspaces.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <mutex>

namespace tephra::cuda {

/// The pool of one device, which must be current for allocate() and release(). It is our own, so
/// that the settings of the device's default pool stay the program's. Between calls it keeps at
/// most 1/32 of the device's memory, and at most 2 GiB.
class ScratchPool {
 public:
  void* allocate(std::size_t bytes, cudaStream_t stream);
  void release(void* memory, cudaStream_t stream);
  void trim();

 private:
  /// Made on first use. Null on a device without pools, such as some virtual GPUs.
  cudaMemPool_t pool();

  std::mutex mutex_;
  bool made_ = false;
  cudaMemPool_t pool_ = nullptr;
};

}  // namespace tephra::cuda
