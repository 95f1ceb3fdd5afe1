// Errors.
// @header magma_runtime.h
#include <cstdio>
#include <string>

#include "magmasparse_types.h"
#include "src/api/boundary.hpp"

namespace tephra::api {
namespace {

/// What a status means, as a static string.
/// @api magma_strerror
const char* describe(magma_int_t error) {
  if (error > 0) {
    return "numerical failure; see the routine's documentation";
  }
  if (error < 0 && error > MAGMA_ERR) {
    return "illegal argument";
  }
  // clang-format off
  switch (error) {
    case MAGMA_SUCCESS:              return "success";
    case MAGMA_ERR:                  return "unspecified failure";
    case MAGMA_ERR_NOT_INITIALIZED:  return "the library is not initialized";
    case MAGMA_ERR_REINITIALIZED:    return "the library is already initialized";
    case MAGMA_ERR_NOT_SUPPORTED:    return "not supported by this build or device";
    case MAGMA_ERR_ILLEGAL_VALUE:    return "illegal value";
    case MAGMA_ERR_NOT_FOUND:        return "not found";
    case MAGMA_ERR_ALLOCATION:       return "out of memory";
    case MAGMA_ERR_INTERNAL_LIMIT:   return "a size is past the library's limits";
    case MAGMA_ERR_UNALLOCATED:      return "the memory is not allocated";
    case MAGMA_ERR_FILESYSTEM:       return "cannot read or write a file";
    case MAGMA_ERR_UNEXPECTED:       return "internal error";
    case MAGMA_ERR_SEQUENCE_FLUSHED: return "the sequence was flushed";
    case MAGMA_ERR_HOST_ALLOC:       return "out of host memory";
    case MAGMA_ERR_DEVICE_ALLOC:     return "out of device memory";
    case MAGMA_ERR_CUDASTREAM:       return "a CUDA stream failed";
    case MAGMA_ERR_INVALID_PTR:      return "invalid pointer";
    case MAGMA_ERR_UNKNOWN:          return "the device or its runtime failed";
    case MAGMA_ERR_NOT_IMPLEMENTED:  return "not implemented";
    case MAGMA_ERR_NAN:              return "a NaN was met";
    case MAGMA_SLOW_CONVERGENCE:     return "the iteration converges too slowly";
    case MAGMA_DIVERGENCE:           return "the iteration diverges";
    case MAGMA_NONSPD:               return "the matrix is not positive definite";
    case MAGMA_ERR_BADPRECOND:       return "the preconditioner is unusable";
    case MAGMA_NOTCONVERGED:         return "the iteration has not converged";
    case MAGMA_BREAKDOWN:            return "the iteration has broken down";
    case MAGMA_ERR_CUSPARSE:         return "cuSPARSE failed";
    default:                         return "unknown status";
  }
  // clang-format on
}

/// Says on standard error that argument `info`, counted from 1, of the routine `name` is illegal,
/// and returns. Any other `info` is taken as a negated status. The library reports every illegal
/// argument through this function, and a program may define its own in its place.
/// @api magma_xerbla
void xerbla(const char* name, magma_int_t info) {
  const char* routine = name == nullptr ? "magma" : name;
  if (info > 0 && info < -MAGMA_ERR) {
    const std::string_view parameter = parameter_name(routine, info);
    const std::string aside = parameter.empty() ? "" : " (" + std::string(parameter) + ')';
    std::fprintf(stderr, "%s: argument %d%s has an illegal value\n", routine,
                 static_cast<int>(info), aside.c_str());
  } else {
    std::fprintf(stderr, "%s: %s\n", routine, describe(info < 0 ? 1 : -info));
  }
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/errors.inc"
