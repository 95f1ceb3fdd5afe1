// The GPU vendor's own routines, as rivals to time. Nothing here may be called on the host back
// end.
#pragma once

#include <magma_v2.h>

#include <functional>
#include <string>
#include <vector>

#include "control/core/options.hpp"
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

/// The loop over cuSOLVER, for up to 128 matrices.
template <Scalar T>
std::vector<Routine> ungqr(const Operand<T>& A, const Operand<T>& tau);
template <Scalar T>
std::vector<Routine> unmqr(Side side, Op op, const Operand<T>& V, const Operand<T>& tau,
                           const Operand<T>& C);

/// cuBLAS's batched routine, which solves only A X = B with A tall.
template <Scalar T>
std::vector<Routine> gels(Op op, const Operand<T>& A, const Operand<T>& B, magma_queue_t queue);

}  // namespace tephra::testing::vendor
