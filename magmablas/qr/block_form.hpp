// The element-wise steps that bring reflectors to the form I - V S V^H. They work on every back
// end.
#pragma once

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::qr {

/// Copies to V the vectors that geqrf left in `panel`, which may be V, with their ones and zeros.
/// A reflector whose tau is zero is the identity whatever its column holds, and gets a zero vector.
template <Scalar T>
TEPHRA_EXPORT void write_out_vectors(Queue& queue, Matrix<T> panel, const T* tau, Matrix<T> V);

/// With D = diag(tau), and U the strict upper triangle of G = V^H V, S solves S (I + U D) = D.
/// This sets S to D and G to G D, which leaves a solve with a unit triangle. It divides by no tau.
template <Scalar T>
TEPHRA_EXPORT void pose_triangular_factor(Queue& queue, const T* tau, Matrix<T> G, Matrix<T> S);

}  // namespace tephra::qr
