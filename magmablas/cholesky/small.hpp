// Cholesky factorization of matrices that fit in the registers of a warp, or of a part of one.
#pragma once

#include <array>

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/common/layout.hpp"

namespace tephra::cholesky {

/// The variants that are compiled, cheapest first.
template <Scalar T>
inline constexpr auto small_layouts = [] {
  if constexpr (sizeof(T) == 4) {
    return std::to_array<Layout>({{4, 1, 1, 4}, {8, 1, 1, 8}, {8, 1, 2, 16}, {16, 1, 2, 32}});
  } else if constexpr (!is_complex<T>) {
    return std::to_array<Layout>(
        {{4, 1, 1, 4}, {8, 1, 1, 8}, {16, 1, 1, 16}, {8, 1, 3, 24}, {32, 1, 1, 32}});
  } else {
    return std::to_array<Layout>({{4, 1, 1, 4}, {8, 1, 1, 8}, {16, 1, 1, 16}, {32, 1, 1, 32}});
  }
}();

/// The first variant that holds a matrix of order n, or -1.
template <Scalar T>
constexpr int small_variant(Index n) {
  return first_that(small_layouts<T>, [=](Layout l) { return n <= l.width(); });
}

/// Factors each matrix, and writes its info.
template <Scalar T>
TEPHRA_EXPORT void potrf_small(Queue& queue, int variant, Uplo uplo, Batch<T> A, Info* info);

}  // namespace tephra::cholesky
