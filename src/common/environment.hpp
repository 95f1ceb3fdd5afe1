// Settings that come from environment variables.
#pragma once

#include <charconv>
#include <cstdlib>
#include <string_view>

namespace tephra {

/// The integer in the variable `name`, or `fallback` if it holds none from `least` up.
inline int integer_setting(const char* name, int least, int fallback) {
  const char* value = std::getenv(name);
  const std::string_view text = value == nullptr ? "" : value;
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && end == text.end() && number >= least ? number : fallback;
}

inline int positive_setting(const char* name, int fallback) {
  return integer_setting(name, 1, fallback);
}

}  // namespace tephra
