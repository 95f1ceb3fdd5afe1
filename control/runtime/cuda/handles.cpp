#include "control/runtime/cuda/handles.hpp"

#include "control/runtime/cuda/check.hpp"
#include "control/runtime/cuda/library_status.hpp"

namespace tephra::cuda {

Handle Handles::acquire(Library library, cudaStream_t stream) {
  const OutsideCapture outside;
  return library == Library::blas     ? acquire_blas(stream)
         : library == Library::sparse ? acquire_sparse(stream)
                                      : acquire_solver(stream);
}

// A spare has whatever settings its last user left. Setting the stream also drops their workspace.
Handle Handles::acquire_blas(cudaStream_t stream) {
  auto* handle = static_cast<cublasHandle_t>(blas_.take(stream));
  if (handle == nullptr) {
    check(cublasCreate(&handle), "cublasCreate");
  } else {
    check(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST), "cublasSetPointerMode");
    check(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH), "cublasSetMathMode");
    check(cublasSetAtomicsMode(handle, CUBLAS_ATOMICS_NOT_ALLOWED), "cublasSetAtomicsMode");
    check(cublasSetSmCountTarget(handle, 0), "cublasSetSmCountTarget");
  }
  check(cublasSetStream(handle, stream), "cublasSetStream");
  return handle;
}

Handle Handles::acquire_sparse(cudaStream_t stream) {
  auto* handle = static_cast<cusparseHandle_t>(sparse_.take(stream));
  if (handle == nullptr) {
    check(cusparseCreate(&handle), "cusparseCreate");
  } else {
    check(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST), "cusparseSetPointerMode");
  }
  check(cusparseSetStream(handle, stream), "cusparseSetStream");
  return handle;
}

Handle Handles::acquire_solver(cudaStream_t stream) {
  auto* handle = static_cast<cusolverDnHandle_t>(solver_.take(stream));
  if (handle == nullptr) {
    check(cusolverDnCreate(&handle), "cusolverDnCreate");
  }
  check(cusolverDnSetStream(handle, stream), "cusolverDnSetStream");
  return handle;
}

void Handles::release(Library library, const ReleasedHandle& spare) {
  const OutsideCapture outside;
  Handle handle = spare.handle;
  if (library == Library::blas && !blas_.put(spare)) {
    cublasDestroy(static_cast<cublasHandle_t>(handle));
  } else if (library == Library::sparse && !sparse_.put(spare)) {
    cusparseDestroy(static_cast<cusparseHandle_t>(handle));
  } else if (library == Library::solver && !solver_.put(spare)) {
    cusolverDnDestroy(static_cast<cusolverDnHandle_t>(handle));
  }
}

// cublasSetStream discards a workspace that the owner has set, even if the stream is the same.
// A cuSOLVER handle is never lent or borrowed, so it stays where it is.
void Handles::bind(Library library, Handle handle, cudaStream_t stream) {
  cudaStream_t current = nullptr;
  if (library == Library::blas) {
    auto* blas = static_cast<cublasHandle_t>(handle);
    check(cublasGetStream(blas, &current), "cublasGetStream");
    if (current != stream) {
      check(cublasSetStream(blas, stream), "cublasSetStream");
    }
  } else if (library == Library::sparse) {
    auto* sparse = static_cast<cusparseHandle_t>(handle);
    check(cusparseGetStream(sparse, &current), "cusparseGetStream");
    if (current != stream) {
      check(cusparseSetStream(sparse, stream), "cusparseSetStream");
    }
  }
}

}  // namespace tephra::cuda
