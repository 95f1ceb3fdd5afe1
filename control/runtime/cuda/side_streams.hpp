// The streams and events behind SideQueue.
#pragma once

#include <cuda_runtime_api.h>

#include <mutex>
#include <vector>

#include "control/runtime/cuda/spares.hpp"

namespace tephra::cuda {

/// The side streams of one device, which must be current. The contracts are Backend's.
class SideStreams {
 public:
  cudaStream_t acquire(cudaStream_t main);
  void release(cudaStream_t side);
  void order_after(cudaStream_t later, cudaStream_t earlier);

 private:
  struct Side {
    cudaStream_t stream;
    cudaStream_t last_main;  ///< Only compared: it may have been destroyed.
    bool held;
  };

  static bool can_serve(const Side& side, cudaStream_t main);

  std::mutex mutex_;
  std::vector<Side> sides_;
  Spares<cudaEvent_t> events_;
};

}  // namespace tephra::cuda
