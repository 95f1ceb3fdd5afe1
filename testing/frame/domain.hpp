// The inputs on which a problem's errors must stay within their bounds.
#pragma once

#include "testing/frame/recipe.hpp"

namespace tephra::testing {

/// An `indefinite` one has two triangles that each make a Hermitian matrix of full rank.
enum class Matrices : char { any, full_rank, indefinite, definite, dominant };

/// Each includes the one before: `small` and `large` are moderate, `ufl` and `ofl` extreme.
enum class Scales : char { none, moderate, extreme };

struct Domain {
  Matrices matrices;
  Scales scales;

  /// The name of the default for --matrix.
  [[nodiscard]] const char* usual() const;

  /// Whether every matrix of the recipe belongs, but for a chance of the order of epsilon.
  [[nodiscard]] bool admits(const Recipe& recipe) const;
};

}  // namespace tephra::testing
