// The test matrices on offer, and their names.
#pragma once

#include <string_view>

namespace tephra::testing {

/// The random kinds draw real and imaginary parts independently.
enum class MatrixKind : char {
  zero,
  ones,
  identity,
  jordan,     ///< Ones on the diagonal and the subdiagonal.
  kronecker,  ///< Ones, plus rows / cond on the diagonal.
  outliers,   ///< Ones, but the diagonal begins with 1e-5 and ends with 1e5.
  rand,       ///< Uniform in (0, 1).
  rands,      ///< Uniform in (-1, 1).
  randn,      ///< Normal with mean 0 and variance 1.
  upper,      ///< The upper triangle of rands.
  holes,      ///< rands, with zeros in the row and the column through the middle of the diagonal.
  diag,       ///< S, the spectrum on a diagonal.
  svd,        ///< U S V^H, with U and V random and unitary.
  poev,       ///< V |S| V^H: Hermitian positive definite. Square only.
  heev,       ///< V S V^H with random signs in S: Hermitian indefinite. Square only.
};

enum class Spectrum : char {
  rand,  ///< This and the next two are drawn as the kinds of the same names are.
  rands,
  randn,
  logrand,   ///< In (1 / cond, 1), with a uniform logarithm.
  arith,     ///< From 1 to 1 / cond in equal steps.
  geo,       ///< From 1 to 1 / cond in equal ratios.
  cluster0,  ///< 1, then all 1 / cond.
  cluster1,  ///< All 1, then one 1 / cond.
};

/// Where a power of two puts the largest element.
enum class Scale : char {
  none,
  ufl,    ///< At the least normal number: the smaller elements are subnormal.
  small,  ///< At its square root: squares underflow.
  large,  ///< At the square root of the largest number: squares overflow.
  ofl,    ///< As high as keeps four times the Frobenius norm finite.
};

struct Recipe {
  MatrixKind kind = MatrixKind::rands;
  Spectrum spectrum = Spectrum::rand;  ///< For diag, svd, poev and heev.
  bool reversed = false;               ///< Whether the spectrum runs backward.
  bool dominant = false;  ///< Whether each diagonal element outweighs its row and its column.
  Scale scale = Scale::none;
  double cond = 0;  ///< At least 1, or 0 for 1 / sqrt(epsilon).

  [[nodiscard]] bool hermitian() const {
    return kind == MatrixKind::poev || kind == MatrixKind::heev;
  }
};

/// Reads a name of the form kind[_spectrum][_scale][_dominant], such as `svd_rgeo_small`: an `r`
/// reverses a spectrum that has an order. Throws std::invalid_argument, which lists the choices.
Recipe parse_recipe(std::string_view name);

}  // namespace tephra::testing
