// Applies the Q of a short matrix, reflector by reflector, in a single launch.
#pragma once

#include <array>

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "magmablas/common/layout.hpp"

namespace tephra::qr {

/// A team holds a few whole columns of C, or rows if Q is on the right.
inline constexpr auto apply_short_layouts =
    std::to_array<Layout>({{4, 1, 1, 4}, {4, 1, 2, 4}, {4, 1, 4, 4}, {8, 1, 4, 4}, {32, 1, 4, 4}});

/// The first variant for a Q of this order, or -1.
constexpr int apply_short_variant(Index order) {
  return first_that(apply_short_layouts, [=](Layout l) { return order <= l.height(); });
}

/// C = op(Q) C or C op(Q), where Q is the product of the reflectors in V and tau.
template <Scalar T>
TEPHRA_EXPORT void apply_short(Queue& queue, int variant, Side side, Op op, Batch<T> V,
                               Batch<T> tau, Batch<T> C);

}  // namespace tephra::qr
