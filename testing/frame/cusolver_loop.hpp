// What the rivals from cuBLAS and cuSOLVER share.
#pragma once

#include <cuda_runtime_api.h>
#include <cusolverDn.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "testing/frame/device_buffer.hpp"
#include "testing/frame/vendor.hpp"

namespace tephra::testing::vendor {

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

/// A loop over a routine for one matrix, on 8 streams; none for more than 128 matrices. `query` is
/// called as (handle, &lwork) and `call` as (b, handle, work, lwork, info), and both return a
/// status.
template <Scalar T, class Query, class Call>
std::vector<Routine> cusolver_loop(const char* name, Index count, Query query, Call call) {
  constexpr Index most_lanes = 8;
  if (count == 0 || count > 128) {
    return {};
  }
  const auto lanes = std::make_shared<std::vector<Lane>>(lesser(count, most_lanes));
  int lwork = 0;
  require(query(lanes->front().solver(), &lwork), name);
  for (Lane& lane : *lanes) {
    lane.reserve(lwork * Index{sizeof(T)});
  }
  const auto loop = [=] {
    for (Index b = 0; b < count; ++b) {
      const Lane& lane = (*lanes)[b % most_lanes];
      require(call(b, lane.solver(), lane.work().as<CScalar<T>>(), lwork, lane.info()), name);
    }
  };
  return {{"cusolver", loop}};
}

}  // namespace tephra::testing::vendor
