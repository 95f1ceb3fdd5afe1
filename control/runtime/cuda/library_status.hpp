// check() for cuBLAS, cuSPARSE and cuSOLVER.
#pragma once

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusolverDn.h>
#include <cusparse.h>

#include <string>

#include "control/core/error.hpp"

namespace tephra::cuda {

[[noreturn]] inline void fail_library(bool out_of_memory, const std::string& call,
                                      const std::string& reason) {
  cudaGetLastError();
  throw Error(out_of_memory ? ErrorCode::device_allocation : ErrorCode::unknown,
              call + ": " + reason);
}

inline void check(cublasStatus_t status, const char* call) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    fail_library(status == CUBLAS_STATUS_ALLOC_FAILED, call, cublasGetStatusString(status));
  }
}

inline void check(cusparseStatus_t status, const char* call) {
  if (status != CUSPARSE_STATUS_SUCCESS) {
    fail_library(status == CUSPARSE_STATUS_ALLOC_FAILED, call, cusparseGetErrorString(status));
  }
}

inline void check(cusolverStatus_t status, const char* call) {
  if (status != CUSOLVER_STATUS_SUCCESS) {
    fail_library(status == CUSOLVER_STATUS_ALLOC_FAILED, call,
                 "cuSOLVER status " + std::to_string(status));
  }
}

}  // namespace tephra::cuda
