// Solving in double precision with factors in less: LAPACK's dsgesv and dsposv, and their complex
// forms. T is double or Complex<double>.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::dense {

/// op(A) X = B, and the caller's workspace. No matrix is empty.
template <Scalar T>
struct MixedSystem {
  Op op = Op::none;
  Uplo stored = Uplo::full;  ///< That for LU, or else the triangle of a positive definite A.
  Matrix<T> A{};
  Matrix<T> B{};
  Matrix<T> X{};
  T* doubles = nullptr;          ///< n nrhs of them.
  Single<T>* singles = nullptr;  ///< n (n + nrhs) of them.
  Info* ipiv = nullptr;          ///< For LU, n on the host,
  Info* pivots = nullptr;        ///< and n on the device.
};

/// Sets X, and returns LAPACK's info. `iterations` gets the steps of refinement, or else LAPACK's
/// negative reason to factor A in double precision, which only then changes.
template <Scalar T>
Info solve_mixed(Queue& queue, const MixedSystem<T>& system, Info& iterations);

}  // namespace tephra::dense
