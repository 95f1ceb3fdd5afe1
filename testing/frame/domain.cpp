#include "testing/frame/domain.hpp"

namespace tephra::testing {
namespace {

Scales range_of(Scale scale) {
  if (scale == Scale::none) {
    return Scales::none;
  }
  return scale == Scale::small || scale == Scale::large ? Scales::moderate : Scales::extreme;
}

bool is_among(Matrices matrices, const Recipe& recipe) {
  using enum MatrixKind;
  const MatrixKind kind = recipe.kind;
  const bool bounded_spectrum = recipe.spectrum >= Spectrum::logrand;
  switch (matrices) {
    case Matrices::full_rank:
      return kind != zero && kind != holes &&
             (recipe.dominant || (kind != ones && kind != outliers && kind != upper));
    case Matrices::indefinite:
      return kind != jordan && is_among(Matrices::full_rank, recipe);
    case Matrices::definite:
      return kind == identity || kind == kronecker ||
             ((kind == diag || kind == poev) && bounded_spectrum);
    case Matrices::dominant:
      return kind == identity || (recipe.dominant && kind != zero && kind != holes);
    case Matrices::any:
      break;
  }
  return true;
}

}  // namespace

const char* Domain::usual() const {
  if (matrices == Matrices::definite) {
    return "poev_geo";
  }
  return matrices == Matrices::dominant ? "rands_dominant" : "rands";
}

bool Domain::admits(const Recipe& recipe) const {
  return range_of(recipe.scale) <= scales && is_among(matrices, recipe);
}

}  // namespace tephra::testing
