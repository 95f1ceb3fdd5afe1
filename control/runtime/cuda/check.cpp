#include "control/runtime/cuda/check.hpp"

#include <string>

#include "control/core/error.hpp"

namespace tephra::cuda {
namespace {

ErrorCode code_of(cudaError_t status) {
  switch (status) {
    case cudaErrorMemoryAllocation:
      return ErrorCode::device_allocation;
    case cudaErrorInvalidValue:
    case cudaErrorInvalidDevice:
    case cudaErrorInvalidResourceHandle:
      return ErrorCode::illegal_value;
    case cudaErrorNotSupported:
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorStreamCaptureUnsupported:
      return ErrorCode::not_supported;
    default:
      return ErrorCode::unknown;
  }
}

/// How to get code for the current device, or nothing if the device will not say what it is.
std::string missing_code_remedy() {
  int device = 0;
  int major = 0;
  int minor = 0;
  if (cudaGetDevice(&device) != cudaSuccess ||
      cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device) != cudaSuccess ||
      cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device) != cudaSuccess) {
    return "";
  }
  return "; it has compute capability " + std::to_string(major) + "." + std::to_string(minor) +
         ", so build libmagma with sm_" + std::to_string(10 * major + minor) + " in GPU_TARGET";
}

}  // namespace

void fail(cudaError_t status, const char* call) {
  const std::string remedy = status == cudaErrorNoKernelImageForDevice ? missing_code_remedy() : "";
  cudaGetLastError();
  throw Error(code_of(status), std::string(call) + ": " + cudaGetErrorString(status) + remedy);
}

void check_release(cudaError_t status, const char* call) {
  if (status != cudaErrorCudartUnloading) {
    check(status, call);
  }
}

bool check_finished(cudaError_t status, const char* call) {
  if (status != cudaErrorNotReady) {
    check(status, call);
  } else if (cudaPeekAtLastError() == cudaErrorNotReady) {
    cudaGetLastError();
  }
  return status == cudaSuccess;
}

}  // namespace tephra::cuda
