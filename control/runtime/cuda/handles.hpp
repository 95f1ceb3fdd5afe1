// cuBLAS, cuSPARSE and cuSOLVER handles.
#pragma once

#include <cuda_runtime_api.h>

#include "control/runtime/cuda/spare_handles.hpp"
#include "control/runtime/handles.hpp"

namespace tephra::cuda {

/// The handles of one device. They are reused rather than destroyed, since cublasDestroy waits for
/// the whole device. The contracts are Backend's.
class Handles {
 public:
  Handle acquire(Library library, cudaStream_t stream);
  void release(Library library, const ReleasedHandle& spare);
  static void bind(Library library, Handle handle, cudaStream_t stream);

 private:
  Handle acquire_blas(cudaStream_t stream);
  Handle acquire_sparse(cudaStream_t stream);
  Handle acquire_solver(cudaStream_t stream);

  SpareHandles blas_;
  SpareHandles sparse_;
  SpareHandles solver_;
};

}  // namespace tephra::cuda
