#include "testing/frame/options.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <stdexcept>
#include <string_view>

#include "testing/frame/number.hpp"

namespace tephra::testing {
namespace {

using Text = std::string_view;

struct Flag {
  std::array<Text, 3> names;
  Text value;                     ///< Its placeholder. Empty for a switch.
  Text help;                      ///< Empty for a flag that is only there for MAGMA's scripts.
  void (*apply)(Options&, Text);  ///< Null for one that is ignored.
};

void add_sizes(Options& options, Text text) {
  for (const Size size : parse_sizes(text)) {
    options.sizes.push_back(size);
  }
}

void set_matrix(Options& options, Text name) {
  const double cond = options.recipe.cond;
  options.recipe = parse_recipe(name);
  options.recipe.cond = cond;
}

void set_norm(Options& options, Text letter) {
  if (letter.size() != 1 || Text("M1IF").find(letter) == Text::npos) {
    throw std::invalid_argument(io::quote(letter) + " is not M, 1, I or F");
  }
  options.norm = static_cast<Norm>(letter.front());
}

void set_itype(Options& options, Text digit) {
  if (digit != "1" && digit != "2" && digit != "3") {
    throw std::invalid_argument(io::quote(digit) + " is not 1, 2 or 3");
  }
  options.itype = digit.front() - '0';
}

void set_op_b(Options& options, Text letter) {
  if (letter != "N" && letter != "T" && letter != "C") {
    throw std::invalid_argument(io::quote(letter) + " is not N, T or C");
  }
  options.op_b = static_cast<Op>(letter.front());
}

void set_guard(Options& options, Text count) {
  options.guard = parse_number(count, 1);
  options.vendor = false;
}

void set_spoil(Options& options, Text word) {
  if (word != "nan" && word != "inf") {
    throw std::invalid_argument(io::quote(word) + " is not nan or inf");
  }
  options.spoil = word == "nan" ? std::numeric_limits<double>::quiet_NaN() : HUGE_VAL;
}

template <auto Member>
void set_scalar(Options& options, Text text) {
  constexpr double least = std::numeric_limits<double>::lowest();
  const std::size_t comma = text.find(',');
  options.*Member = {parse_number(text.substr(0, comma), least),
                     comma == Text::npos ? 0 : parse_number(text.substr(comma + 1), least)};
}

template <auto Member, auto Setting = true>
void set(Options& options, Text /*value*/) {
  options.*Member = Setting;
}

template <auto Member>
void set_path(Options& options, Text path) {
  options.*Member = path;
}

template <auto Member, int Least>
void set_count(Options& options, Text text) {
  options.*Member = parse_number(text, Least);
}

// clang-format off
constexpr auto flags = std::to_array<Flag>({
    {{"-n", "-N", "--range"}, "M[,N]", "sizes, each a number or START:STOP:STEP; repeatable (32:512:32)",
     add_sizes},
    {{"--batch"}, "COUNT", "matrices in a batch (300)", set_count<&Options::batch, 0>},
    {{"--matrix"}, "NAME", "KIND[_SPECTRUM][_SCALE][_dominant], such as svd_geo_small",
     set_matrix},
    {{"--cond"}, "X", "condition number of the spectrum (1 / sqrt(epsilon))",
     [](Options& options, Text text) { options.recipe.cond = parse_number(text, 1.0); }},
    {{"--seed"}, "N", "seed of the random matrices (1)",
     [](Options& options, Text text) { options.seed = parse_number<std::uint64_t>(text, 0); }},
    {{"--input"}, "FILE", "read a .npy batch or a Matrix Market matrix instead",
     set_path<&Options::input>},
    {{"--block"}, "N", "take a Matrix Market matrix's diagonal blocks of this order",
     set_count<&Options::block, 1>},
    {{"--align"}, "N", "round leading dimensions up to a multiple of this (1)",
     set_count<&Options::align, 1>},
    {{"--pad"}, "N", "then add up to this to each, by the seed (0)", set_count<&Options::pad, 0>},
    {{"--nrhs"}, "N", "right-hand sides, vectors to apply Q to, or columns of gemm's C (1)",
     set_count<&Options::nrhs, 0>},
    {{"-L"}, "", "the lower triangle (default)", set<&Options::uplo, Uplo::lower>},
    {{"-U"}, "", "the upper triangle", set<&Options::uplo, Uplo::upper>},
    {{"-SL"}, "", "from the left (default)", set<&Options::side, Side::left>},
    {{"-SR"}, "", "from the right", set<&Options::side, Side::right>},
    {{"-T"}, "", "with the transpose", set<&Options::op, Op::transpose>},
    {{"-C"}, "", "with the conjugate transpose", set<&Options::op, Op::adjoint>},
    {{"--transb"}, "N|T|C", "how gemm takes B", set_op_b},
    {{"-DN"}, "", "trmm and trsm read the diagonal (default)", set<&Options::diag, Diag::non_unit>},
    {{"-DU"}, "", "they take it for ones", set<&Options::diag, Diag::unit>},
    {{"--alpha"}, "RE[,IM]", "the factor of a product (1)", set_scalar<&Options::alpha>},
    {{"--beta"}, "RE[,IM]", "the factor of what it is added to (1)", set_scalar<&Options::beta>},
    {{"--norm"}, "M|1|I|F", "the largest element, column sum or row sum, or Frobenius's (1)", set_norm},
    {{"-JV", "-RV"}, "", "with eigenvectors or singular vectors (default)", set<&Options::vectors>},
    {{"-JN", "-RN"}, "", "without them", set<&Options::vectors, false>},
    {{"-LV"}, "", "with left eigenvectors", set<&Options::left_vectors>},
    {{"-LN"}, "", "without them (default)", set<&Options::left_vectors, false>},
    {{"--itype"}, "1|2|3", "A x = w B x, A B x = w x or B A x = w x (1)", set_itype},
    {{"--version"}, "N", "which routine, where several share the tester's name (1)",
     set_count<&Options::version, 1>},
    {{"--dev"}, "N", "device (0)", set_count<&Options::device, 0>},
    {{"--niter"}, "N", "rows for each size, each on new matrices (1)",
     set_count<&Options::iterations, 1>},
    {{"-l", "--lapack"}, "", "time the CPU's LAPACK too", set<&Options::lapack>},
    {{"--novendor"}, "", "do not time the GPU vendor's library", set<&Options::vendor, false>},
    {{"--peer"}, "LIB", "time another libmagma too", set_path<&Options::peer>},
    {{"-c", "--check"}, "", "check every matrix", set<&Options::check>},
    {{"--tol", "--tolerance"}, "X", "factor in the checks' bounds (30)",
     [](Options& options, Text text) { options.tol = parse_number(text, 0.0); }},
    {{"--guard"}, "N", "check two untimed runs, with this many NaN round every array", set_guard},
    {{"--spoil"}, "nan|inf", "with --guard, put one in the middle matrix", set_spoil},
    {{"--graph"}, "", "with --guard, make the second run through a CUDA graph", set<&Options::graph>},
    {{"--csv"}, "", "print comma-separated values", set<&Options::csv>},
    {{"--output"}, "FILE", "write the results to FILE and beside it, as .npy",
     set_path<&Options::output>},
    {{"-h", "--help"}, "", "print this", set<&Options::help>},

    {{"-c2", "--check2"}, "", "", set<&Options::check>},
    {{"--nocheck"}, "", "", set<&Options::check, false>},
    {{"--nolapack"}, "", "", set<&Options::lapack, false>},
    {{"--warmup", "--nowarmup"}, "", "", nullptr},
    {{"-v", "--verbose"}, "", "", nullptr},
    {{"-x", "--exclusive"}, "", "", nullptr},
    {{"--ngpu", "--nqueue", "--nthread"}, "N", "", nullptr},
    {{"--nb"}, "N", "", nullptr},
});
// clang-format on

const Flag& find_flag(Text name) {
  for (const Flag& flag : flags) {
    if (!name.empty() && std::ranges::count(flag.names, name) != 0) {
      return flag;
    }
  }
  throw std::invalid_argument("no such flag; --help lists them");
}

void require_consistent(const Options& options) {
  const auto require = [](bool holds, const std::string& complaint) {
    if (!holds) {
      throw std::invalid_argument(complaint);
    }
  };
  for (const Text flag : {"-n", "--batch", "--matrix", "--cond", "--pad", "--guard"}) {
    require(options.input.empty() || !options.has(flag),
            std::string(flag) + " describes generated matrices, so it cannot go with --input");
  }
  for (const Text flag : {"--spoil", "--graph"}) {
    require(options.guard > 0 || !options.has(flag), std::string(flag) + " needs --guard");
  }
  require(options.guard == 0 || (options.peer.empty() && !options.lapack),
          "--guard takes no times, so it cannot go with --peer or -l");
  require(options.block == 0 || !options.input.empty(), "--block needs --input");
  require(options.output.empty() || (options.sizes.size() <= 1 && options.iterations == 1),
          "--output holds one result, so it needs one size and one iteration");
}

}  // namespace

bool Options::has(Text flag) const {
  return std::ranges::count(given, flag) != 0;
}

Recipe Options::recipe_or(Text matrix) const {
  Recipe chosen = has("--matrix") ? recipe : parse_recipe(matrix);
  chosen.cond = recipe.cond;
  return chosen;
}

Options parse_options(std::span<const char* const> arguments) {
  Options options;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string name = arguments[i];
    try {
      const Flag& flag = find_flag(name);
      Text value;
      if (!flag.value.empty()) {
        if (++i < arguments.size()) {
          value = arguments[i];
        }
        if (value.empty()) {
          throw std::invalid_argument("its value is missing");
        }
      }
      options.given.push_back(flag.names.front());
      if (flag.apply != nullptr) {
        flag.apply(options, value);
      } else {
        options.ignored.push_back(name);
      }
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(name + ": " + error.what());
    }
  }
  if (options.sizes.empty() && options.input.empty()) {
    add_sizes(options, "32:512:32");
  }
  options.check = options.check || options.guard > 0;
  require_consistent(options);
  return options;
}

std::string usage(Text matrix) {
  constexpr std::size_t help_column = 26;
  std::string text;
  for (const Flag& flag : flags) {
    if (flag.help.empty()) {
      continue;
    }
    std::string line = " ";
    for (const Text name : flag.names) {
      if (!name.empty()) {
        line.append(line.size() > 1 ? ", " : " ").append(name);
      }
    }
    line.append(" ").append(flag.value).resize(help_column, ' ');
    text.append(line).append(flag.help);
    if (flag.apply == set_matrix) {
      text.append(" (").append(matrix).append(")");
    }
    text.append("\n");
  }
  return text;
}

}  // namespace tephra::testing
