// Settings that come from environment variables.
#pragma once

#include <charconv>
#include <cstdlib>
#include <string_view>

namespace tephra {

/// The positive integer in the variable `name`, or `fallback` if it holds none.
inline int positive_setting(const char* name, int fallback) {
  const char* value = std::getenv(name);
  const std::string_view text = value == nullptr ? "" : value;
  int number = 0;
  const auto parsed = std::from_chars(text.begin(), text.end(), number);
  return parsed.ptr == text.end() && number > 0 ? number : fallback;
}

}  // namespace tephra
