// Householder QR of a tall panel from its Gram matrix, for the panels where that is as accurate.
//
// R is a Cholesky factor of A^H A, and the reflectors are the unit lower factor of A - (R; 0). So
// the steps that wait for one another touch only the top square, and the rows below it take part in
// two products on tensor cores.
#pragma once

#include <array>
#include <type_traits>

#include "control/core/error.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "control/runtime/workspace.hpp"

namespace tephra::qr {

/// The type in which the panel is worked on, whatever its own.
template <Scalar T>
using Precise = std::conditional_t<is_complex<T>, Complex<double>, double>;

/// The widest panel of each variant.
template <Scalar T>
inline constexpr auto gram_widths = [] {
  if constexpr (is_complex<T>) {
    return std::array{32};
  } else {
    return std::array{32, 64};
  }
}();

/// The first variant that takes an m by n panel, or -1.
template <Scalar T>
constexpr int gram_variant(Index m, Index n) {
  for (std::size_t i = 0; i < gram_widths<T>.size(); ++i) {
    if (n < m && n <= gram_widths<T>[i]) {
      return static_cast<int>(i);
    }
  }
  return -1;
}

/// Room for a square and a column from each of `slabs` slabs of rows of each panel.
template <Scalar T>
Batch<Precise<T>> gram_workspace(Arena& arena, int slabs, const Batch<T>& A) {
  const Index width = gram_widths<T>.at(gram_variant<T>(A.rows, A.cols));
  const Index count = A.count * slabs;
  return Batch<Precise<T>>::packed(arena.take<Precise<T>>(width * (width + 1) * count), width,
                                   width + 1, count);
}

/// Factors the panels that are well conditioned once their columns are scaled, and leaves the
/// others as they are. Sets `cols_of` so that a view of A with those sizes shows only the others.
/// W comes from gram_workspace.
template <Scalar T>
TEPHRA_EXPORT void geqrf_gram(Queue& queue, Batch<T> A, Batch<T> tau, Batch<Precise<T>> W,
                              Info* cols_of);

}  // namespace tephra::qr
