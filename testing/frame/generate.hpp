// Seeded test matrices.
#pragma once

#include <cstdint>

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "testing/frame/recipe.hpp"

namespace tephra::testing {

/// Fills A and leaves its padding alone. A seed gives the same matrix on every platform: bit for
/// bit for `rand` and `rands`, and to rounding where libm or LAPACK takes part.
/// Throws std::invalid_argument if the recipe is Hermitian and A is not square.
template <Scalar T>
void generate(HostMatrix<T> A, const Recipe& recipe, std::uint64_t seed);

/// The same for a kind with no modifier. Where it has a spectrum, that is geometric, so that the
/// condition number is `cond`.
template <Scalar T>
void generate(HostMatrix<T> A, MatrixKind kind, std::uint64_t seed, double cond = 0) {
  generate(A, Recipe{.kind = kind, .spectrum = Spectrum::geo, .cond = cond}, seed);
}

}  // namespace tephra::testing
