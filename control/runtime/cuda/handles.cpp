#include "control/runtime/cuda/handles.hpp"

#include <cublas_v2.h>
#include <cusparse.h>

#include <string>

#include "control/core/error.hpp"
#include "control/runtime/cuda/check.hpp"

namespace tephra::cuda {
namespace {

[[noreturn]] void fail_library(bool out_of_memory, const std::string& call, const char* reason) {
  cudaGetLastError();
  throw Error(out_of_memory ? ErrorCode::device_allocation : ErrorCode::unknown,
              call + ": " + reason);
}

void check(cublasStatus_t status, const char* call) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    fail_library(status == CUBLAS_STATUS_ALLOC_FAILED, call, cublasGetStatusString(status));
  }
}

void check(cusparseStatus_t status, const char* call) {
  if (status != CUSPARSE_STATUS_SUCCESS) {
    fail_library(status == CUSPARSE_STATUS_ALLOC_FAILED, call, cusparseGetErrorString(status));
  }
}

}  // namespace

Handle Handles::acquire(Library library, cudaStream_t stream) {
  const OutsideCapture outside;
  return library == Library::blas ? acquire_blas(stream) : acquire_sparse(stream);
}

// A spare has whatever settings its last user left. Setting the stream also drops their workspace.
Handle Handles::acquire_blas(cudaStream_t stream) {
  auto* handle = static_cast<cublasHandle_t>(blas_.take());
  if (handle == nullptr) {
    check(cublasCreate(&handle), "cublasCreate");
  } else {
    check(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST), "cublasSetPointerMode");
    check(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH), "cublasSetMathMode");
    check(cublasSetAtomicsMode(handle, CUBLAS_ATOMICS_NOT_ALLOWED), "cublasSetAtomicsMode");
  }
  check(cublasSetStream(handle, stream), "cublasSetStream");
  return handle;
}

Handle Handles::acquire_sparse(cudaStream_t stream) {
  auto* handle = static_cast<cusparseHandle_t>(sparse_.take());
  if (handle == nullptr) {
    check(cusparseCreate(&handle), "cusparseCreate");
  } else {
    check(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST), "cusparseSetPointerMode");
  }
  check(cusparseSetStream(handle, stream), "cusparseSetStream");
  return handle;
}

void Handles::release(Library library, Handle handle) {
  (library == Library::blas ? blas_ : sparse_).put(handle);
}

// cublasSetStream discards a workspace that the owner has set, even if the stream is the same.
void Handles::bind(Library library, Handle handle, cudaStream_t stream) {
  cudaStream_t current = nullptr;
  if (library == Library::blas) {
    auto* blas = static_cast<cublasHandle_t>(handle);
    check(cublasGetStream(blas, &current), "cublasGetStream");
    if (current != stream) {
      check(cublasSetStream(blas, stream), "cublasSetStream");
    }
  } else {
    auto* sparse = static_cast<cusparseHandle_t>(handle);
    check(cusparseGetStream(sparse, &current), "cusparseGetStream");
    if (current != stream) {
      check(cusparseSetStream(sparse, stream), "cusparseSetStream");
    }
  }
}

}  // namespace tephra::cuda
