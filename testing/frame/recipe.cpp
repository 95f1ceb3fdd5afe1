#include "testing/frame/recipe.hpp"

#include <array>
#include <cstddef>
#include <stdexcept>
#include <string>

namespace tephra::testing {
namespace {

template <class Value>
struct Word {
  std::string_view text;
  Value meaning;
};

constexpr auto kinds = std::to_array<Word<MatrixKind>>({{"zero", MatrixKind::zero},
                                                        {"ones", MatrixKind::ones},
                                                        {"identity", MatrixKind::identity},
                                                        {"jordan", MatrixKind::jordan},
                                                        {"kronecker", MatrixKind::kronecker},
                                                        {"outliers", MatrixKind::outliers},
                                                        {"rand", MatrixKind::rand},
                                                        {"rands", MatrixKind::rands},
                                                        {"randn", MatrixKind::randn},
                                                        {"upper", MatrixKind::upper},
                                                        {"holes", MatrixKind::holes},
                                                        {"diag", MatrixKind::diag},
                                                        {"svd", MatrixKind::svd},
                                                        {"poev", MatrixKind::poev},
                                                        {"spd", MatrixKind::poev},
                                                        {"heev", MatrixKind::heev},
                                                        {"syev", MatrixKind::heev}});

constexpr auto spectra = std::to_array<Word<Spectrum>>({{"rand", Spectrum::rand},
                                                        {"rands", Spectrum::rands},
                                                        {"randn", Spectrum::randn},
                                                        {"logrand", Spectrum::logrand},
                                                        {"arith", Spectrum::arith},
                                                        {"geo", Spectrum::geo},
                                                        {"cluster0", Spectrum::cluster0},
                                                        {"cluster1", Spectrum::cluster1}});

constexpr auto reversed_spectra =
    std::to_array<Word<Spectrum>>({{"rarith", Spectrum::arith},
                                   {"rgeo", Spectrum::geo},
                                   {"rcluster0", Spectrum::cluster0},
                                   {"rcluster1", Spectrum::cluster1}});

constexpr auto scales = std::to_array<Word<Scale>>(
    {{"ufl", Scale::ufl}, {"small", Scale::small}, {"large", Scale::large}, {"ofl", Scale::ofl}});

constexpr auto dominance = std::to_array<Word<bool>>({{"dominant", true}});

/// If `rest` begins with one of `words` and an underscore, removes them and stores the value.
template <class Words, class Value>
bool take(std::string_view& rest, const Words& words, Value& value) {
  const std::size_t length = rest.find('_');
  for (const auto& [word, meaning] : words) {
    if (word == rest.substr(0, length)) {
      rest.remove_prefix(length + 1);
      value = meaning;
      return true;
    }
  }
  return false;
}

template <class Words>
std::string list(const Words& words) {
  std::string text;
  for (const auto& entry : words) {
    text.append(" ").append(entry.text);
  }
  return text;
}

}  // namespace

Recipe parse_recipe(std::string_view name) {
  const std::string terminated = std::string(name) + '_';
  std::string_view rest = terminated;
  Recipe recipe;
  const bool has_kind = take(rest, kinds, recipe.kind);
  if (recipe.kind >= MatrixKind::diag && !take(rest, spectra, recipe.spectrum)) {
    recipe.reversed = take(rest, reversed_spectra, recipe.spectrum);
  }
  take(rest, dominance, recipe.dominant);
  take(rest, scales, recipe.scale);
  if (!recipe.dominant) {
    take(rest, dominance, recipe.dominant);
  }
  if (has_kind && rest.empty()) {
    return recipe;
  }

  throw std::invalid_argument(
      "no matrix is named '" + std::string(name) +
      "'; a name is kind[_spectrum][_scale][_dominant]\n  kinds:" + list(kinds) +
      "\n  spectra, for diag and the kinds after it:" + list(spectra) + list(reversed_spectra) +
      "\n  scales:" + list(scales));
}

}  // namespace tephra::testing
