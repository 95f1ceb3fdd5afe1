// The spy's part for CUDA's allocators.
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusolverDn.h>
#include <cusparse.h>

#include "testing/interface/spy.hpp"

namespace {

/// Makes CUDA itself run out, so that it records the error as it would.
cudaError_t out_of_memory() {
  void* memory = nullptr;
  return cudaMalloc(&memory, std::size_t{1} << 60);
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)

/// `made` is among the parameters.
#define TEPHRA_ALLOCATOR(function, failure, parameters, arguments)                     \
  TEPHRA_EXPORT decltype(failure) function parameters {                                \
    const tephra::spy::Request request(#function, __builtin_return_address(0));        \
    const auto status = request.refused() ? failure : TEPHRA_NEXT(function) arguments; \
    request.grant(status == 0 ? *made : nullptr);                                      \
    return status;                                                                     \
  }

/// `freed` is among the parameters.
#define TEPHRA_RELEASER(function, parameters, arguments) \
  TEPHRA_EXPORT cudaError_t function parameters {        \
    tephra::spy::forget(freed);                          \
    return TEPHRA_NEXT(function) arguments;              \
  }

// clang-format off
TEPHRA_ALLOCATOR(cudaMalloc, out_of_memory(), (void** made, size_t bytes), (made, bytes))
TEPHRA_ALLOCATOR(cudaHostAlloc, out_of_memory(), (void** made, size_t bytes, unsigned flags),
                 (made, bytes, flags))
TEPHRA_ALLOCATOR(cudaMallocFromPoolAsync, out_of_memory(),
                 (void** made, size_t bytes, cudaMemPool_t pool, cudaStream_t stream),
                 (made, bytes, pool, stream))
TEPHRA_ALLOCATOR(cudaMemPoolCreate, out_of_memory(),
                 (cudaMemPool_t* made, const cudaMemPoolProps* kind), (made, kind))
TEPHRA_ALLOCATOR(cudaStreamCreate, out_of_memory(), (cudaStream_t* made), (made))
TEPHRA_ALLOCATOR(cudaStreamCreateWithPriority, out_of_memory(),
                 (cudaStream_t* made, unsigned flags, int priority), (made, flags, priority))
TEPHRA_ALLOCATOR(cudaEventCreateWithFlags, out_of_memory(), (cudaEvent_t* made, unsigned flags),
                 (made, flags))
TEPHRA_ALLOCATOR(cublasCreate, CUBLAS_STATUS_ALLOC_FAILED, (cublasHandle_t* made), (made))
TEPHRA_ALLOCATOR(cusolverDnCreate, CUSOLVER_STATUS_ALLOC_FAILED, (cusolverDnHandle_t* made), (made))
TEPHRA_ALLOCATOR(cusparseCreate, CUSPARSE_STATUS_ALLOC_FAILED, (cusparseHandle_t* made), (made))

TEPHRA_RELEASER(cudaFree, (void* freed), (freed))
TEPHRA_RELEASER(cudaFreeHost, (void* freed), (freed))
TEPHRA_RELEASER(cudaFreeAsync, (void* freed, cudaStream_t stream), (freed, stream))
TEPHRA_RELEASER(cudaStreamDestroy, (cudaStream_t freed), (freed))
TEPHRA_RELEASER(cudaEventDestroy, (cudaEvent_t freed), (freed))
// clang-format on

// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
