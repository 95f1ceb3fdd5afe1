#include "testing/frame/vendor_lu.hpp"

#include <memory>
#include <stdexcept>

namespace tephra::testing::vendor {

template <Scalar T>
std::vector<Routine> lu([[maybe_unused]] LuJob job, const Systems<T>& systems,
                        [[maybe_unused]] magma_queue_t queue) {
  if (systems.n == 0 || systems.count == 0) {
    return {};
  }
#if defined(MAGMA_HAVE_CUDA)
  const std::shared_ptr<DeviceBuffer> statuses =
      std::make_shared<DeviceBuffer>(systems.count * Index{sizeof(int)});
  const auto enqueue = [=, handle = magma_queue_get_cublas_handle(queue)] {
    const auto& [n, ld, count, A, pivots, X, nrhs] = systems;
    int* const info = statuses->as<int>();
    int refusal = 0;
    cublasStatus_t status =
        job == LuJob::getri
            ? pick<T>(cublasSgetriBatched, cublasDgetriBatched, cublasCgetriBatched,
                      cublasZgetriBatched)(handle, n, A, ld, pivots, X, ld, info, count)
            : pick<T>(cublasSgetrfBatched, cublasDgetrfBatched, cublasCgetrfBatched,
                      cublasZgetrfBatched)(handle, n, A, ld, pivots, info, count);
    if (job == LuJob::gesv && status == CUBLAS_STATUS_SUCCESS) {
      status = pick<T>(cublasSgetrsBatched, cublasDgetrsBatched, cublasCgetrsBatched,
                       cublasZgetrsBatched)(handle, CUBLAS_OP_N, n, nrhs, A, ld, pivots, X, ld,
                                            &refusal, count);
    }
    if (status != CUBLAS_STATUS_SUCCESS || refusal != 0) {
      throw std::runtime_error(std::string("cuBLAS failed: ") + cublasGetStatusString(status));
    }
  };
  return {{"cublas", enqueue}};
#else
  return {};
#endif
}

#define INSTANTIATE(T) template std::vector<Routine> lu(LuJob, const Systems<T>&, magma_queue_t);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing::vendor
