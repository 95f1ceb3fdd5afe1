// LAPACK's interchanges in one matrix of any size.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::dense {

/// `count` interchanges: the j-th, from 0, is of j and numbers[j] - 1. A number that no
/// factorization gives stands for no interchange.
struct Interchanges {
  const Info* numbers;  ///< On the device.
  Index count;
};

/// Makes them among the rows (left) or the columns (right) of A: first to last, or else last to
/// first, which undoes them. On every back end.
template <Scalar T>
TEPHRA_EXPORT void interchange(Queue& queue, Side side, Matrix<T> A, Interchanges interchanges,
                               bool forward);

}  // namespace tephra::dense
