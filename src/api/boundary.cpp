#include "src/api/boundary.hpp"

#include <algorithm>
#include <cstdio>
#include <new>

namespace tephra::api {
namespace {

Status report_argument(const char* routine, std::string_view name) {
  for (magma_int_t position = 1; !parameter_name(routine, position).empty(); ++position) {
    if (parameter_name(routine, position) == name) {
      magma_xerbla(routine, position);
      return -position;
    }
  }
  magma_xerbla(routine, -MAGMA_ERR_ILLEGAL_VALUE);
  return MAGMA_ERR_ILLEGAL_VALUE;
}

}  // namespace

std::string_view parameter_name(std::string_view routine, magma_int_t position) {
  const auto found = std::ranges::find(signatures(), routine, &Signature::routine);
  std::string_view rest = found == signatures().end() ? "" : found->parameters;
  for (; position > 1 && !rest.empty(); --position) {
    rest.remove_prefix(rest.find(' ') + 1);
  }
  return rest.substr(0, rest.find(' '));
}

Status report_failure(const char* routine, bool returns_code) {
  const auto report = [&](Status code, const char* message) {
    const bool out_of_memory = code == MAGMA_ERR_HOST_ALLOC || code == MAGMA_ERR_DEVICE_ALLOC;
    if (!returns_code || !out_of_memory) {
      std::fprintf(stderr, "%s: %s\n", routine, message);
    }
    return code;
  };
  try {
    throw;
  } catch (const BadArgument& argument) {
    return report_argument(routine, argument.name);
  } catch (const Error& error) {
    return report(static_cast<Status>(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return report(MAGMA_ERR_HOST_ALLOC, "out of host memory");
  } catch (const std::exception& error) {
    return report(MAGMA_ERR_UNEXPECTED, error.what());
  } catch (...) {
    return report(MAGMA_ERR_UNEXPECTED, "unknown exception");
  }
}

}  // namespace tephra::api
