#include "testing/frame/vendor.hpp"

#include <memory>
#include <stdexcept>
#include <type_traits>

#include "testing/frame/device_buffer.hpp"

namespace tephra::testing::vendor {
namespace {

#if defined(MAGMA_HAVE_CUDA)

template <class Handle, auto Destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>,
                              std::integral_constant<decltype(Destroy), Destroy>>;

/// A stream with handles of its own.
class Stream {
 public:
  Stream() {
    cudaStream_t stream = nullptr;
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
    stream_.reset(stream);
    Solver solver = nullptr;
    require(cusolverDnCreate(&solver), "cusolverDnCreate");
    solver_.reset(solver);
    require(cusolverDnSetStream(solver, stream), "cusolverDnSetStream");
    Blas blas = nullptr;
    require(cublasCreate(&blas), "cublasCreate");
    blas_.reset(blas);
    require(cublasSetStream(blas, stream), "cublasSetStream");
  }

  [[nodiscard]] Solver solver() const { return solver_.get(); }
  [[nodiscard]] Blas blas() const { return blas_.get(); }

 private:
  Owned<cudaStream_t, cudaStreamDestroy> stream_;
  Owned<Solver, cusolverDnDestroy> solver_;
  Owned<Blas, cublasDestroy> blas_;
};

#else

struct Stream {
  [[nodiscard]] static Solver solver() { return nullptr; }
  [[nodiscard]] static Blas blas() { return nullptr; }
};

#endif

/// What a Lane points to.
struct LaneOwner {
  Stream stream;
  DeviceBuffer work{0};
  DeviceBuffer info{sizeof(int)};
  std::vector<char> host_work;
};

std::shared_ptr<DeviceBuffer> statuses_for(Index count) {
  return std::make_shared<DeviceBuffer>((count + 1) * Index{sizeof(int)});
}

}  // namespace

void require(int status, const char* call) {
  if (status != 0) {
    throw std::runtime_error(std::string(call) + " failed with status " + std::to_string(status));
  }
}

void wait_for_gpu() {
#if defined(MAGMA_HAVE_CUDA)
  if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
    throw std::runtime_error(std::string("the GPU reports: ") + cudaGetErrorString(status));
  }
#endif
}

Blas blas_of([[maybe_unused]] magma_queue_t queue) {
#if defined(MAGMA_HAVE_CUDA)
  return magma_queue_get_cublas_handle(queue);
#else
  return nullptr;
#endif
}

std::function<void()> capture([[maybe_unused]] magma_queue_t queue,
                              const std::function<void()>& work) {
#if defined(MAGMA_HAVE_CUDA)
  cudaStream_t stream = magma_queue_get_cuda_stream(queue);
  require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), "cudaStreamBeginCapture");
  work();
  cudaGraph_t graph = nullptr;
  require(cudaStreamEndCapture(stream, &graph), "cudaStreamEndCapture");
  const std::shared_ptr<CUgraph_st> owner(graph, cudaGraphDestroy);
  cudaGraphExec_t made = nullptr;
  require(cudaGraphInstantiateWithFlags(&made, graph, 0), "cudaGraphInstantiateWithFlags");
  return [stream, executable = std::shared_ptr<CUgraphExec_st>(made, cudaGraphExecDestroy)] {
    require(cudaGraphLaunch(executable.get(), stream), "cudaGraphLaunch");
  };
#else
  return work;
#endif
}

void Offers::cublas(const std::function<void(Blas, int*)>& call) {
  rivals_.push_back({"cublas", [call, blas = blas_of(queue_), statuses = statuses_for(count_)] {
                       call(blas, statuses->as<int>());
                     }});
}

void Offers::cusolver(const std::function<void(Solver, int*)>& call) {
  rivals_.push_back(
      {"cusolver", [call, stream = std::make_shared<Stream>(), statuses = statuses_for(count_)] {
         call(stream->solver(), statuses->as<int>());
       }});
}

void Offers::cublas_loop(const std::function<void(Blas, Index)>& call) {
  const auto loop = [call, count = count_, blas = blas_of(queue_)] {
    for (Index b = 0; b < count; ++b) {
      call(blas, b);
    }
  };
  rivals_.push_back({count_ == 1 ? "cublas" : "cublas-loop", loop});
}

void Offers::cusolver_loop(const std::vector<Query>& queries,
                           const std::function<void(const Lane&, Index)>& call) {
  constexpr Index most_lanes = 8;
  if (count_ == 0 || count_ > 128) {
    return;
  }
  const auto owners = std::make_shared<std::vector<LaneOwner>>(lesser(count_, most_lanes));
  Needs most;
  for (const Query& query : queries) {
    for (Index b = 0; b < count_; ++b) {
      Needs needs;
      query(owners->front().stream.solver(), b, needs);
      most = {greater(most.elements, needs.elements),
              greater(most.device_bytes, needs.device_bytes),
              greater(most.host_bytes, needs.host_bytes)};
    }
  }

  std::vector<Lane> lanes;
  for (LaneOwner& owner : *owners) {
    owner.work = DeviceBuffer(
        greater(most.elements * size_of(type_), static_cast<Index>(most.device_bytes)));
    owner.host_work.resize(most.host_bytes);
    lanes.push_back({owner.stream.solver(), owner.stream.blas(), Address{owner.work.as<void>()},
                     owner.host_work.data(), most, owner.info.as<int>()});
  }
  const auto loop = [call, count = count_, owners, lanes] {
    for (Index b = 0; b < count; ++b) {
      call(lanes[b % most_lanes], b);
    }
  };
  rivals_.push_back({"cusolver", loop});
}

}  // namespace tephra::testing::vendor
