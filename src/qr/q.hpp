// Forming and applying the Q that geqrf leaves as reflectors. As there, `device` is null on a back
// end that runs no kernels, workspace is bounded, and a `table` replaces the device's own.
#pragma once

#include <cstddef>

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "control/tuning/geqrf_table.hpp"

namespace tephra::qr {

/// The bytes that ungqr needs. Only the shapes of A and tau matter.
template <Scalar T>
std::size_t ungqr_workspace(const DeviceLimits* device, Batch<T> A, Batch<T> tau,
                            const tuning::GeqrfTable* table = nullptr);

/// Overwrites each A, whose first `tau.rows` columns hold reflectors, with the leading columns of
/// their product. A is not wider than it is tall.
template <Scalar T>
void ungqr(Queue& queue, Batch<T> A, Batch<T> tau, void* workspace,
           const tuning::GeqrfTable* table = nullptr);

/// The bytes that unmqr needs. Only the shapes of V and C matter.
template <Scalar T>
std::size_t unmqr_workspace(const DeviceLimits* device, Side side, Op op, Batch<T> V, Batch<T> C,
                            const tuning::GeqrfTable* table = nullptr);

/// C = op(Q) C or C op(Q), where Q is the product of the reflectors in V and tau. Any `op` but
/// `none` is the adjoint.
template <Scalar T>
void unmqr(Queue& queue, Side side, Op op, Batch<T> V, Batch<T> tau, Batch<T> C, void* workspace,
           const tuning::GeqrfTable* table = nullptr);

}  // namespace tephra::qr
