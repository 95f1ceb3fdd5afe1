// How a batched Cholesky factorization is divided among kernels, warps and streams.
#pragma once

#include "control/core/index.hpp"
#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/runtime/device.hpp"

namespace tephra::tuning {

struct PotrfPlan {
  /// Whether a matrix that fits the registers of a warp is factored there.
  bool in_registers = true;
  /// The order of the diagonal blocks, a multiple of 32. A matrix within one takes one launch.
  Index width = 128;
  /// For each diagonal block, and for each thread block of the solve below it.
  int warps = 4;
  int solve_warps = 4;
  /// The batch is divided among these, so that one part's diagonal blocks, which wait on latency,
  /// run beside another's updates.
  int streams = 1;
  /// Of matrices of different orders, the percentage of the largest that start in mixed order.
  int mixed = 0;
  /// Whether to take the narrowest steps, which waste least on small and ragged orders.
  bool narrow = false;
  /// Whether a diagonal block that fits in shared memory stays there, rather than in the cache.
  bool on_chip = false;
};

/// The plan for `count` matrices of order n, or of orders up to n if the batch `varies`.
PotrfPlan potrf_plan(const DeviceLimits& device, Precision precision, Uplo uplo, Index n,
                     Index count, bool varies);

}  // namespace tephra::tuning
