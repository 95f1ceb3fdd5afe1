// Environment variables for the length of a scope.
#pragma once

#include <array>
#include <cstdlib>
#include <optional>
#include <string>

namespace tephra::test {

/// The values of MAGMA_ROUTE.
inline constexpr std::array routes{"cpu", "hybrid", "gpu", "vendor"};

class Setting {
 public:
  Setting(const char* name, const std::string& value) : name_(name) {
    if (const char* previous = std::getenv(name)) {
      previous_ = previous;
    }
    setenv(name, value.c_str(), 1);
  }
  Setting(const char* name, long value) : Setting(name, std::to_string(value)) {}
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting() { previous_ ? setenv(name_, previous_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> previous_;
};

}  // namespace tephra::test
