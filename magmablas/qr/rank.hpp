// The test of rank that least squares makes before it divides. It works on every back end.
#pragma once

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::qr {

/// Sets info[b] to the position of the first zero on the diagonal of the upper triangular R[b], and
/// to_solve[b] to B.cols if there is none, else to 0. As in LAPACK's gels, a matrix that is all
/// zero has the solution zero: its B is cleared, and its info is 0.
template <Scalar T>
TEPHRA_EXPORT void screen_rank(Queue& queue, Batch<T> R, Batch<T> B, Info* info, Info* to_solve);

}  // namespace tephra::qr
