#include "control/runtime/cuda/scratch_pool.hpp"

#include <cstdint>

#include "control/core/index.hpp"
#include "control/runtime/backend.hpp"
#include "control/runtime/cuda/check.hpp"
#include "control/runtime/cuda/limits.hpp"

namespace tephra::cuda {
namespace {

cudaMemPool_t make_pool(int device) {
  if (attribute(cudaDevAttrMemoryPoolsSupported, device) == 0) {
    return nullptr;
  }
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
  cudaMemPool_t pool = nullptr;
  check(cudaMemPoolCreate(&pool, &properties), "cudaMemPoolCreate");

  auto kept = lesser<std::uint64_t>(backend().limits(device).memory / 32, std::uint64_t{2} << 30);
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept),
        "cudaMemPoolSetAttribute");
  return pool;
}

}  // namespace

cudaMemPool_t ScratchPool::pool() {
  const std::scoped_lock lock(mutex_);
  if (!made_) {
    pool_ = make_pool(backend().current_device());
    made_ = true;
  }
  return pool_;
}

void* ScratchPool::allocate(std::size_t bytes, cudaStream_t stream) {
  const OutsideCapture outside;
  void* memory = nullptr;
  if (cudaMemPool_t source = pool()) {
    check(cudaMallocFromPoolAsync(&memory, bytes, source, stream), "cudaMallocFromPoolAsync");
  } else {
    // release() will have to wait. Waiting now too makes a capture fail before it holds any work.
    check(cudaStreamSynchronize(stream), "cudaStreamSynchronize");
    check(cudaMalloc(&memory, bytes), "cudaMalloc");
  }
  return memory;
}

void ScratchPool::release(void* memory, cudaStream_t stream) {
  const OutsideCapture outside;
  if (pool() != nullptr) {
    check(cudaFreeAsync(memory, stream), "cudaFreeAsync");
  } else {
    check(cudaStreamSynchronize(stream), "cudaStreamSynchronize");
    check(cudaFree(memory), "cudaFree");
  }
}

void ScratchPool::trim() {
  const std::scoped_lock lock(mutex_);
  if (pool_ != nullptr) {
    const OutsideCapture outside;
    check_release(cudaMemPoolTrimTo(pool_, 0), "cudaMemPoolTrimTo");
  }
}

}  // namespace tephra::cuda
