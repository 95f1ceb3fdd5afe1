// Householder QR of a batch of matrices.
#pragma once

#include <cstddef>

#include "control/core/error.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "control/tuning/geqrf_table.hpp"

namespace tephra::qr {

/// The `device` for a workspace query: null on a back end that runs no kernels.
inline const DeviceLimits* limits_of(const Queue& queue) {
  return queue.runs_kernels() ? &queue.limits() : nullptr;
}

/// The bytes of workspace that geqrf needs: at most a quarter of the batch plus 64 MB, and under
/// 2 GiB.
template <Scalar T>
std::size_t geqrf_workspace(const DeviceLimits* device, Index m, Index n, Index count,
                            const tuning::GeqrfTable* table = nullptr);

/// Overwrites each A with R and the reflectors, as LAPACK's geqrf does, and zeroes its `info`.
/// `tau` is min(m, n) by 1. A `table`, given to both functions, replaces the device's own.
template <Scalar T>
void geqrf(Queue& queue, Batch<T> A, Batch<T> tau, Info* info, void* workspace,
           const tuning::GeqrfTable* table = nullptr);

}  // namespace tephra::qr
