// Batched QR on the host back end.
#pragma once

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"

namespace tephra::qr {

/// Factors a batch that the CPU can reach, with LAPACK, a matrix to a thread.
template <Scalar T>
void geqrf_on_host(Batch<T> A, Batch<T> tau);

}  // namespace tephra::qr
