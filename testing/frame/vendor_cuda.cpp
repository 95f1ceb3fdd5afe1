#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusolverDn.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "testing/frame/device_buffer.hpp"
#include "testing/frame/pick.hpp"
#include "testing/frame/vendor.hpp"

namespace tephra::testing::vendor {
namespace {

constexpr Index most_lanes = 8;
constexpr Index longest_loop = 128;

/// Zero is success in CUDA, cuBLAS and cuSOLVER alike.
template <class Status>
void require(Status status, const char* call) {
  if (status != Status{}) {
    throw std::runtime_error(std::string(call) + " failed with status " +
                             std::to_string(static_cast<int>(status)));
  }
}

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>,
                              std::integral_constant<decltype(Destroy), Destroy>>;

/// A stream with a cuSOLVER handle and the scratch memory of one call.
class Lane {
 public:
  Lane() {
    cudaStream_t stream = nullptr;
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
    stream_.reset(stream);
    cusolverDnHandle_t solver = nullptr;
    require(cusolverDnCreate(&solver), "cusolverDnCreate");
    solver_.reset(solver);
    require(cusolverDnSetStream(solver, stream), "cusolverDnSetStream");
  }

  void reserve(Index work_bytes) { work_ = DeviceBuffer(work_bytes); }

  [[nodiscard]] cusolverDnHandle_t solver() const { return solver_.get(); }
  [[nodiscard]] const DeviceBuffer& work() const { return work_; }
  [[nodiscard]] int* info() const { return info_.as<int>(); }

 private:
  Owned<cudaStream_t, cudaStreamDestroy> stream_;
  Owned<cusolverDnHandle_t, cusolverDnDestroy> solver_;
  DeviceBuffer work_{0};
  DeviceBuffer info_{sizeof(int)};
};

template <Scalar T>
Routine cublas_geqrf(const Operand<T>& A, const Operand<T>& tau, cublasHandle_t handle) {
  const auto factor =
      pick<T>(cublasSgeqrfBatched, cublasDgeqrfBatched, cublasCgeqrfBatched, cublasZgeqrfBatched);
  return {"cublas", [=, &A, &tau] {
            int info = 0;
            require(factor(handle, A.rows(), A.cols(), A.pointers(), A.ld(), tau.pointers(), &info,
                           A.count()),
                    "cublas?geqrfBatched");
            require(info, "cublas?geqrfBatched's check of its arguments");
          }};
}

template <Scalar T>
Routine cusolver_geqrf(const Operand<T>& A, const Operand<T>& tau) {
  const auto query = pick<T>(cusolverDnSgeqrf_bufferSize, cusolverDnDgeqrf_bufferSize,
                             cusolverDnCgeqrf_bufferSize, cusolverDnZgeqrf_bufferSize);
  const auto factor =
      pick<T>(cusolverDnSgeqrf, cusolverDnDgeqrf, cusolverDnCgeqrf, cusolverDnZgeqrf);

  const auto lanes = std::make_shared<std::vector<Lane>>(lesser<Index>(A.count(), most_lanes));
  int lwork = 0;
  require(query(lanes->front().solver(), A.rows(), A.cols(), A.device(0), A.ld(), &lwork),
          "cusolverDn?geqrf_bufferSize");
  for (Lane& lane : *lanes) {
    lane.reserve(lwork * Index{sizeof(T)});
  }

  return {"cusolver", [=, &A, &tau] {
            for (Index b = 0; b < A.count(); ++b) {
              const Lane& lane = (*lanes)[b % most_lanes];
              require(factor(lane.solver(), A.rows(), A.cols(), A.device(b), A.ld(), tau.device(b),
                             lane.work().as<CScalar<T>>(), lwork, lane.info()),
                      "cusolverDn?geqrf");
            }
          }};
}

}  // namespace

void wait_for_gpu() {
  if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
    throw std::runtime_error(std::string("the GPU reports: ") + cudaGetErrorString(status));
  }
}

template <Scalar T>
std::vector<Routine> geqrf(const Operand<T>& A, const Operand<T>& tau, magma_queue_t queue) {
  if (A.rows() == 0 || A.cols() == 0 || A.count() == 0) {
    return {};
  }
  std::vector<Routine> routines = {cublas_geqrf(A, tau, magma_queue_get_cublas_handle(queue))};
  if (A.count() <= longest_loop) {
    routines.push_back(cusolver_geqrf(A, tau));
  }
  return routines;
}

#define INSTANTIATE(T) \
  template std::vector<Routine> geqrf(const Operand<T>&, const Operand<T>&, magma_queue_t);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing::vendor
