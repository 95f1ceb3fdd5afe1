// QR of a batch whose sizes vary.
#pragma once

#include <span>

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::qr {

/// Sorts the matrices into classes of similar shape, and gives each class to geqrf, so that a small
/// matrix does not pay for the largest. `rows` and `cols` are the host's copies of A's sizes. All
/// workspace is allocated before any data is touched.
template <Scalar T>
void geqrf_variable(Queue& queue, Batch<T> A, T* const* tau, Info* info, std::span<const Info> rows,
                    std::span<const Info> cols);

}  // namespace tephra::qr
