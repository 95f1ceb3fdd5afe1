// Numbers on the command line and in the output.
#pragma once

#include <array>
#include <charconv>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include "control/io/file.hpp"

namespace tephra::testing {

template <class Number, class... Style>
std::string to_text(Number value, Style... style) {
  std::array<char, 400> digits{};  // A double in fixed notation may take over 300.
  char* const end =
      std::to_chars(digits.data(), std::to_address(digits.end()), value, style...).ptr;
  return {digits.data(), end};
}

/// Reads all of `text` as a finite number that is `least` or more. Throws std::invalid_argument.
template <class Number>
Number parse_number(std::string_view text, Number least) {
  using Limits = std::numeric_limits<Number>;
  Number value{};
  const char* const last = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), last, value);
  if (error == std::errc{} && stop == last && value >= least && value <= Limits::max()) {
    return value;
  }
  const std::string expected =
      Limits::is_integer ? "a whole number from " + to_text(least) + " to " + to_text(Limits::max())
                         : "a finite number of at least " + to_text(least);
  throw std::invalid_argument(io::quote(text) + " is not " + expected);
}

}  // namespace tephra::testing
