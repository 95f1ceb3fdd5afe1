// The kernels of QR with column pivoting. Step k of the panel that starts at column `first` is
//
//   reflect(k);  products = A(k:, first:)^H v(k:);  downdate(k)
//
// Within a panel, rows k and below of the columns that are left stand for A - V G, where V is the
// panel's reflectors so far. The rows above are final.
#pragma once

#include <cstddef>

#include "control/core/config.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::pivoted_qr {

/// Of what is left of a column.
template <std::floating_point R>
struct Norm {
  R estimate;
  R last_measured;
};

/// For the threads of one launch.
struct alignas(16) Exchange {
  std::byte bytes[4352];
};

/// A factorization under way, in device memory.
template <Scalar T>
struct Factorization {
  Matrix<T> A;
  T* tau;
  Info* jpvt;
  Norm<Real<T>>* norms;  ///< By column of A, as `products` and G are.
  T* products;
  Matrix<T> G;
  T* v;  ///< The latest reflector with its leading 1, by row of A.
  Exchange* exchange;
};

/// Sets the norms of the columns of A(k:, k:).
template <Scalar T>
TEPHRA_EXPORT void measure(Queue& queue, const Factorization<T>& work, Index k);

/// Brings the column of the largest norm to place k, and turns it into R's column and a reflector.
template <Scalar T>
TEPHRA_EXPORT void reflect(Queue& queue, const Factorization<T>& work, Index first, Index k);

/// Adds a row to G, finishes row k of R, and takes that out of the norms. k is not the last column.
template <Scalar T>
TEPHRA_EXPORT void downdate(Queue& queue, const Factorization<T>& work, Index first, Index k);

}  // namespace tephra::pivoted_qr
