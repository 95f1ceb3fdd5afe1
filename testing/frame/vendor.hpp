// The GPU vendor's own routines, as rivals to time. Nothing here may be called on the host back
// end.
#pragma once

#include <magma_v2.h>

#include <functional>
#include <string>
#include <vector>

#include "control/core/scalar.hpp"
#include "testing/frame/operand.hpp"

namespace tephra::testing::vendor {

/// One way to solve a problem. It owns the handles and workspace that it needs.
struct Routine {
  std::string name;
  std::function<void()> enqueue;  ///< Throws if the vendor's library refuses.
};

/// Waits for every stream of the current device. Throws if a kernel has failed.
void wait_for_gpu();

/// cuBLAS's batched routine and, for up to 128 matrices, a loop over cuSOLVER's on 8 streams.
template <Scalar T>
std::vector<Routine> geqrf(const Operand<T>& A, const Operand<T>& tau, magma_queue_t queue);

}  // namespace tephra::testing::vendor
