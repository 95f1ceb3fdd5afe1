// A benchmark's results as data.
#pragma once

#include <fstream>
#include <string>
#include <type_traits>

#include "testing/frame/number.hpp"

namespace tephra::testing {

/// A CSV file, or nothing if its path is empty. Throws if it cannot be written.
class Sheet {
 public:
  Sheet(const std::string& path, const char* header) : path_(path), file_(path) { add(header); }

  template <class First, class... Rest>
  void add(const First& first, const Rest&... rest) {
    if (!path_.empty() && !(((file_ << first) << ... << (',' + cell(rest))) << '\n').flush()) {
      throw std::runtime_error(path_ + " cannot be written");
    }
  }

 private:
  template <class Value>
  static std::string cell(const Value& value) {
    if constexpr (std::is_same_v<Value, std::string>) {
      return value;
    } else if constexpr (std::is_floating_point_v<Value>) {
      return to_text(value, std::chars_format::general, 5);
    } else if constexpr (std::is_enum_v<Value>) {
      return {static_cast<char>(value)};
    } else {
      return to_text(value);
    }
  }

  std::string path_;
  std::ofstream file_;
};

}  // namespace tephra::testing
