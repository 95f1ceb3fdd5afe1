// Lets a row stand in a column's place, and the column in the row's. This works on every back end.
#pragma once

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::qr {

/// Gives each of `row` and `column` the adjoint of the other. Doing so twice changes no bit.
template <Scalar T>
TEPHRA_EXPORT void trade(Queue& queue, Batch<T> row, Batch<T> column);

}  // namespace tephra::qr
