// The edge of the C interface, where exceptions become codes and messages.
#pragma once

#include <cstdio>
#include <span>
#include <string_view>
#include <type_traits>

#include "control/core/config.hpp"
#include "control/core/error.hpp"
#include "control/core/scalar.hpp"
#include "magma_v2.h"
#include "src/common/environment.hpp"

namespace tephra::api {

static_assert(std::is_same_v<Info, magma_int_t>);

/// The result of an entry point that reports failure by its return value.
using Status = magma_int_t;

/// The same for one whose C function returns nothing, and has an InfoOut.
using StatusInInfo = Status;

/// Stands for the parameter `info`, in which the forwarder stores the status, whatever it is.
struct InfoOut {};

inline Status stored_in(magma_int_t* info, Status status) {
  if (info != nullptr) {
    *info = status;
  }
  return status;
}

/// The last three parameters of an `_internal` entry point, which a macro fills in.
struct CallSite {
  const char* func;
  const char* file;
  int line;
};

/// A parameter, by its name in the prototype, whose value is illegal.
struct BadArgument {
  std::string_view name;
};

inline void require(bool legal, std::string_view parameter) {
  if (!legal) {
    throw BadArgument{parameter};
  }
}

/// Kernels and the vendor's libraries count rows, columns and matrices in an int, whatever the
/// width of magma_int_t. The forwarders refuse more, before anything is touched.
#if defined(MAGMA_ILP64)
#define TEPHRA_LIMIT_DIMENSION(size) \
  ::tephra::narrow<int>(::tephra::greater<::tephra::Index>(size, 0))
#else
#define TEPHRA_LIMIT_DIMENSION(size)
#endif

struct Signature {
  const char* routine;
  const char* parameters;  ///< Their names, with a space after each.
};

/// Those of every entry point, libmagma_sparse's among them. The definition is generated.
std::span<const Signature> signatures();

/// The name of a parameter, counted from 1. Empty if we have no such routine or parameter.
std::string_view parameter_name(std::string_view routine, magma_int_t position);

/// Reports the exception in flight, and gives its code. A routine that returns the code is silent
/// about running out of memory, since programs probe for that and recover.
Status report_failure(const char* routine, bool returns_code);

/// Names the routine on the standard error, if MAGMA_TRACE was 1 at the first call.
inline void trace(const char* routine) {
  static const bool wanted = positive_setting("MAGMA_TRACE", 0) != 0;
  if (wanted) {
    std::fprintf(stderr, "tephra: %s\n", routine);
  }
}

/// Runs an entry point that returns a Status.
template <class Body>
Status status_of(const char* routine, Body body) {
  trace(routine);
  try {
    return body();
  } catch (...) {
    return report_failure(routine, true);
  }
}

/// Runs any other entry point. After a failure its value is zero, null or the empty string.
template <class Body>
auto value_of(const char* routine, Body body) {
  using Value = decltype(body());
  trace(routine);
  try {
    return body();
  } catch (...) {
    report_failure(routine, false);
  }
  if constexpr (std::is_same_v<Value, const char*>) {
    return "";
  } else {
    return Value();  // NOLINT(bugprone-invalid-enum-default-initialization): it is no option.
  }
}

}  // namespace tephra::api
