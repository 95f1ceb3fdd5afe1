// How failure travels inside the library. The entry points turn it into MAGMA's codes.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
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

class TEPHRA_EXPORT Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// `value` in the narrower type of another library's interface. Throws if it does not fit.
template <class To>
To narrow(Index value) {
  if (!std::in_range<To>(value)) {
    throw Error(ErrorCode::internal_limit, std::to_string(value) + " does not fit in " +
                                               std::to_string(8 * sizeof(To)) + " bits");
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
