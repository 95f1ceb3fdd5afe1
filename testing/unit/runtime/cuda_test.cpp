// Side queues and scratch memory, where streams really run apart.
#include <thread>
#include <vector>

#include "control/runtime/lowered_limits.hpp"
#include "control/runtime/side_queue.hpp"
#include "control/runtime/workspace.hpp"
#include "testing/unit/support/buffer.hpp"
#include "testing/unit/support/gpu.hpp"
#include "testing/unit/support/queue.hpp"

namespace tephra::test {
namespace {

using CudaRuntime = OnGpu;

Stream side_stream_of(Queue& main) {
  return SideQueue(main).queue().stream();
}

/// Copies through scratch memory, half of the way on a side queue.
void relay(const Buffer<char>& from, const Buffer<char>& to, Queue& main) {
  const Scratch scratch(main, from.bytes());
  {
    SideQueue side(main);
    backend().copy({scratch.data(), 0, from.data(), 0, from.bytes(), 1}, side.queue().stream());
  }
  backend().copy({to.data(), 0, scratch.data(), 0, from.bytes(), 1}, main.stream());
}

TEST_F(CudaRuntime, LimitsAreTheDevices) {
  const TestQueue queue;
  const auto attribute = [&](cudaDeviceAttr which) {
    int value = 0;
    EXPECT_CUDA(cudaDeviceGetAttribute(&value, which, queue->device()));
    return value;
  };
  const DeviceLimits& limits = queue->limits();
  EXPECT_EQ(limits.arch / 100, attribute(cudaDevAttrComputeCapabilityMajor));
  EXPECT_EQ(limits.multiprocessors, attribute(cudaDevAttrMultiProcessorCount));
  DeviceLimits own = limits;
  own.shared_per_block = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  own.max_cluster_size = limits.arch >= 900 ? 8 : 1;
  EXPECT_EQ(limits.shared_per_block, lowered(own).shared_per_block);
  EXPECT_EQ(limits.max_cluster_size, lowered(own).max_cluster_size);
}

TEST_F(CudaRuntime, SideStreamsAreUrgentNonBlockingAndReused) {
  const TestQueue main;
  Stream side = side_stream_of(*main);
  EXPECT_NE(side, main->stream());

  int highest = 0;
  int priority = 0;
  unsigned flags = 0;
  ASSERT_CUDA(cudaDeviceGetStreamPriorityRange(nullptr, &highest));
  ASSERT_CUDA(cudaStreamGetPriority(cuda_stream(side), &priority));
  ASSERT_CUDA(cudaStreamGetFlags(cuda_stream(side), &flags));
  EXPECT_EQ(priority, highest);
  EXPECT_EQ(flags, unsigned{cudaStreamNonBlocking});

  EXPECT_EQ(side_stream_of(*main), side);
  SideQueue held(*main);
  EXPECT_NE(side_stream_of(*main), held.queue().stream());
}

TEST_F(CudaRuntime, SideWorkAndScratchFollowASlowProducerWithoutWaiting) {
  const TestQueue main;
  const Buffer<char> from(std::vector<char>(4096, 0));
  const Buffer<char> to(4096);
  backend().fill(from.data(), 1, from.bytes(), main->stream());
  relay(from, to, *main);
  main->sync();

  Gate gate(main->stream());
  backend().fill(from.data(), 2, from.bytes(), main->stream());
  relay(from, to, *main);
  EXPECT_TRUE(gate.closed());
  gate.open();
  EXPECT_EQ(to.download(), std::vector<char>(4096, 2));
}

TEST_F(CudaRuntime, AStalledQueueKeepsItsSideStreamToItself) {
  const TestQueue stalled;
  const TestQueue other;
  const Buffer<char> data(16);
  backend().fill(data.data(), 0, data.bytes(), other->stream());
  ASSERT_CUDA(cudaDeviceSynchronize());

  const Gate gate(stalled->stream());
  Stream busy = nullptr;
  {
    SideQueue side(*stalled);
    busy = side.queue().stream();
    backend().fill(data.data(), 0, data.bytes(), busy);
  }
  EXPECT_NE(side_stream_of(*other), busy);
  EXPECT_TRUE(gate.closed());
}

TEST_F(CudaRuntime, ACaptureKeepsItsSideStreamWhileAnotherThreadWorks) {
  const TestQueue main;
  const TestQueue other;
  Buffer<char> from(std::vector<char>(4096, 1));
  const Buffer<char> to(std::vector<char>(4096, 0));
  const Buffer<char> elsewhere(4096);

  Graph graph(main->stream(), [&] {
    EXPECT_TRUE(main->capturing());
    relay(from, to, *main);
    Stream captured = side_stream_of(*main);
    std::thread([&] {
      EXPECT_NO_THROW({
        const DeviceScope scope(other->device());
        EXPECT_NE(side_stream_of(*other), captured);
        relay(from, elsewhere, *other);
        other->sync();
      });
    }).join();
  });
  EXPECT_FALSE(main->capturing());
  EXPECT_EQ(elsewhere.download(), std::vector<char>(4096, 1));
  EXPECT_EQ(to.download(), std::vector<char>(4096, 0));

  for (const char value : {'a', 'b'}) {
    from.upload(std::vector<char>(4096, value));
    graph.replay();
    EXPECT_EQ(to.download(), std::vector<char>(4096, value));
  }
}

TEST_F(CudaRuntime, ThePoolKeepsABoundedAmount) {
  const TestQueue queue;
  const std::size_t kept = queue->limits().memory / 32;
  const std::size_t before = backend().memory_usage().free;
  if (before < 8 * kept) {
    GTEST_SKIP() << "the GPU is nearly full";
  }
  {
    const Scratch scratch(*queue, 4 * kept);
  }
  queue->sync();
  EXPECT_LE(before, backend().memory_usage().free + 2 * kept);
}

TEST_F(CudaRuntime, AFailedScratchLeavesNoErrorPending) {
  const TestQueue queue;
  EXPECT_THROW(Scratch(*queue, std::size_t{1} << 50), Error);
  EXPECT_CUDA(cudaPeekAtLastError());
}

}  // namespace
}  // namespace tephra::test
