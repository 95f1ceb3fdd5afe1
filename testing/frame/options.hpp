// The command line that all testers share.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "control/core/index.hpp"
#include "control/core/options.hpp"
#include "testing/frame/recipe.hpp"
#include "testing/frame/sizes.hpp"
#include "testing/frame/untyped.hpp"

namespace tephra::testing {

/// Each one's value is the character that LAPACK takes for it.
enum class Norm : char { max = 'M', one = '1', infinity = 'I', frobenius = 'F' };

/// `usage()` gives the meaning of each. An empty path or a block of 0 was not given.
struct Options {
  std::vector<Size> sizes;  ///< Empty just when there is an input file.
  Index batch = 300;
  Recipe recipe;
  std::uint64_t seed = 1;
  std::string input;
  Index block = 0;
  Index align = 1;
  Index pad = 0;

  Index nrhs = 1;
  Uplo uplo = Uplo::lower;
  Side side = Side::left;
  Op op = Op::none;
  std::optional<Op> op_b;
  Diag diag = Diag::non_unit;
  Value alpha = 1;
  Value beta = 1;
  Norm norm = Norm::one;
  bool vectors = true;
  bool left_vectors = false;
  int itype = 1;

  int version = 1;
  int device = 0;
  int iterations = 1;
  bool lapack = false;
  bool vendor = true;
  std::string peer;

  bool check = false;
  double tol = 30;
  Index guard = 0;
  std::optional<double> spoil;
  bool graph = false;
  bool csv = false;
  std::string output;
  bool help = false;

  std::vector<std::string_view> given;  ///< Each flag, by its first name.
  std::vector<std::string> ignored;     ///< Flags of MAGMA's that mean nothing here.

  [[nodiscard]] bool has(std::string_view flag) const;

  /// That of --matrix and --cond, where the former's default has this name.
  [[nodiscard]] Recipe recipe_or(std::string_view matrix) const;
};

/// Reads the arguments that follow the program's name. Throws std::invalid_argument, naming the
/// flag.
Options parse_options(std::span<const char* const> arguments);

/// `matrix` is the name of the default.
std::string usage(std::string_view matrix);

}  // namespace tephra::testing
