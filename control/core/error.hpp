// How failure travels inside the library. The entry points turn it into MAGMA's codes.
// Every kernel includes this, so it does without <string>, which doubles the time that nvcc takes
// to start on a file.
#pragma once

#include <cstdint>
#include <cstdio>
#include <exception>
#include <utility>

#include "control/core/config.hpp"
#include "control/core/index.hpp"

namespace tephra {

/// The MAGMA_ERR_* codes that the library raises.
enum class ErrorCode : std::int16_t {
  not_supported = -103,
  illegal_value = -104,
  internal_limit = -107,
  unexpected = -110,
  host_allocation = -112,
  device_allocation = -113,
  invalid_pointer = -115,
  unknown = -116,
};

class TEPHRA_EXPORT Error : public std::exception {
 public:
  Error(ErrorCode code, const char* message) : code_(code) {
    std::snprintf(message_, sizeof message_, "%s", message);
  }

  template <class String>
    requires requires(String text) { text.c_str(); }
  Error(ErrorCode code, const String& message) : Error(code, message.c_str()) {}

  [[nodiscard]] ErrorCode code() const { return code_; }
  [[nodiscard]] const char* what() const noexcept override { return message_; }

 private:
  ErrorCode code_;
  char message_[512];
};

/// `value` in the narrower type of another library's interface. Throws if it does not fit.
template <class To>
To narrow(Index value) {
  if (!std::in_range<To>(value)) {
    char message[64];
    std::snprintf(message, sizeof message, "%lld does not fit in %zu bits",
                  static_cast<long long>(value), 8 * sizeof(To));
    throw Error(ErrorCode::internal_limit, message);
  }
  return static_cast<To>(value);
}

/// Runs a destructor's last step. Such a step fails only on a device or a capture that is already
/// broken, and the next call on that reports it.
template <class Step>
void ignoring_failure(Step step) noexcept {
  try {
    step();
  } catch (...) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace tephra
