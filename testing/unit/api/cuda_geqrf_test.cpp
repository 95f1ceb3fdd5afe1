// Batched QR among a program's own CUDA work.
#include <malloc.h>

#include <algorithm>
#include <string>
#include <thread>

#include "testing/unit/api/host_time.hpp"
#include "testing/unit/api/qr_problem.hpp"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/support/gpu.hpp"
#include "testing/unit/support/queue.hpp"

namespace tephra::test {
namespace {

class CudaGeqrf : public OnGpu, public testing::WithParamInterface<QrShape> {
 protected:
  /// Loads the kernels of this shape.
  void warm_up() const { ASSERT_EQ(QrProblem(GetParam()).factor(queue), 0); }

  TestQueue queue;
};

INSTANTIATE_TEST_SUITE_P(, CudaGeqrf,
                         testing::Values(QrShape{8, 8, 100}, QrShape{96, 64, 10},
                                         QrShape{600, 300, 3}, QrShape{3000, 200, 2},
                                         QrShape{1100, 1100, 1}),
                         [](const auto& test) {
                           return std::to_string(test.param.m) + 'x' + std::to_string(test.param.n);
                         });

TEST_P(CudaGeqrf, FollowsASlowProducerWithoutWaiting) {
  warm_up();
  QrProblem problem(GetParam());
  problem.input = problem.values(2);
  const Buffer<double> produced(problem.input);
  const Buffer<double> consumed(problem.A.size());
  const auto size = static_cast<magma_int_t>(produced.size());
  magma_dcopyvector(size, produced.data(), 1, consumed.data(), 1, queue);

  Gate gate(queue->stream());
  magma_dcopyvector_async(size, produced.data(), 1, problem.A.data(), 1, queue);
  EXPECT_EQ(problem.factor(queue), 0);
  magma_dcopyvector_async(size, problem.A.data(), 1, consumed.data(), 1, queue);
  EXPECT_TRUE(gate.closed());
  gate.open();
  ASSERT_CUDA(cudaDeviceSynchronize());
  EXPECT_TRUE(problem.factored());
  EXPECT_TRUE(consumed.download() == problem.A.download());
}

TEST_P(CudaGeqrf, IsCapturedAndReplayedOnNewData) {
  for (const Memory arrays : {Memory::device, Memory::pinned}) {
    QrProblem problem(GetParam(), arrays);
    Graph graph(queue->stream(), [&] { EXPECT_EQ(problem.factor(queue), 0); });
    EXPECT_TRUE(problem.untouched());
    for (const unsigned seed : {2U, 3U}) {
      problem.input = problem.values(seed);
      problem.A.upload(problem.input);
      graph.replay();
      EXPECT_TRUE(problem.factored());
    }
  }
}

TEST_P(CudaGeqrf, RunsWhileAnotherThreadCaptures) {
  const TestQueue capturing;
  const QrProblem captured(GetParam());
  const QrProblem direct(GetParam(), Memory::pinned);
  Graph graph(capturing->stream(), [&] {
    EXPECT_EQ(captured.factor(capturing), 0);
    std::thread([&] { EXPECT_EQ(direct.factor(queue), 0); }).join();
  });
  EXPECT_TRUE(direct.factored());
  graph.replay();
  EXPECT_TRUE(captured.factored());
}

TEST_P(CudaGeqrf, HasFinishedWithPinnedArraysWhenItReturns) {
  warm_up();
  const QrProblem problem(GetParam(), Memory::pinned);
  const Gate gate(queue->stream(), briefly);
  EXPECT_EQ(problem.factor(queue), 0);
  ASSERT_FALSE(gate.closed());
  EXPECT_EQ(std::count(problem.info.data(), problem.info.data() + problem.count, 0), problem.count);
  std::fill_n(problem.A_array.data(), problem.count, nullptr);
  std::fill_n(problem.tau_array.data(), problem.count, nullptr);
  EXPECT_TRUE(problem.factored());
}

TEST_P(CudaGeqrf, RunsOnTheDefaultStream) {
  magma_queue_t borrowed = nullptr;
  magma_queue_create_from_cuda(0, nullptr, nullptr, nullptr, &borrowed);
  const QrProblem problem(GetParam());
  EXPECT_EQ(problem.factor(borrowed), 0);
  magma_queue_destroy(borrowed);
  EXPECT_TRUE(problem.factored());
}

TEST_P(CudaGeqrf, LeavesTheCallersErrorPending) {
  const QrProblem problem(GetParam());
  void* memory = nullptr;
  ASSERT_EQ(cudaMalloc(&memory, std::size_t{1} << 50), cudaErrorMemoryAllocation);
  EXPECT_EQ(problem.factor(queue), 0);
  EXPECT_EQ(cudaGetLastError(), cudaErrorMemoryAllocation);
  EXPECT_TRUE(problem.factored());
}

TEST_P(CudaGeqrf, RunsOnTheQueuesDeviceAndRestoresTheCurrentOne) {
  if (backend().device_count() < 2) {
    GTEST_SKIP() << "needs two GPUs";
  }
  const QrProblem problem(GetParam());
  {
    const DeviceScope elsewhere(1);
    EXPECT_EQ(problem.factor(queue), 0);
    EXPECT_EQ(backend().current_device(), 1);
  }
  EXPECT_TRUE(problem.factored());
}

using CudaGeqrfCalls = OnGpu;

TEST_F(CudaGeqrfCalls, WaitIfAnyOneArrayIsPinned) {
  const TestQueue queue;
  const QrProblem p({8, 8, 4});
  const Buffer<double*> A(p.A_array.download(), Memory::pinned);
  const Buffer<double*> tau(p.tau_array.download(), Memory::pinned);
  const Buffer<magma_int_t> info(p.count, Memory::pinned);
  const auto waits = [&](double** A_array, double** tau_array, magma_int_t* info_array) {
    const Gate gate(queue->stream(), briefly);
    EXPECT_EQ(magma_dgeqrf_batched(8, 8, A_array, 8, tau_array, info_array, p.count, queue), 0);
    return !gate.closed();
  };
  ASSERT_EQ(p.factor(queue), 0);
  EXPECT_TRUE(waits(A.data(), p.tau_array.data(), p.info.data()));
  EXPECT_TRUE(waits(p.A_array.data(), tau.data(), p.info.data()));
  EXPECT_TRUE(waits(p.A_array.data(), p.tau_array.data(), info.data()));
}

TEST_F(CudaGeqrfCalls, TakeAPageableArrayOnlyIfTheDeviceCanReachIt) {
  const TestQueue queue;
  const QrProblem p({8, 8, 4});
  std::vector<double*> A = p.A_array.download();
  const bool reachable = queue->limits().reads_pageable_memory;
  EXPECT_COMPLAINT(
      magma_dgeqrf_batched(8, 8, A.data(), 8, p.tau_array.data(), p.info.data(), p.count, queue),
      reachable ? "" : "magma_dgeqrf_batched:3");
  EXPECT_TRUE(reachable ? p.factored() : p.untouched());
}

TEST_F(CudaGeqrfCalls, KeepMemoryFlatOverTenThousand) {
  const QrProblem small({8, 8, 4});
  const QrProblem large({600, 300, 1});
  const auto repeat = [&](int calls) {
    for (int call = 0; call < calls; ++call) {
      const TestQueue queue;
      ASSERT_EQ((call % 4 == 0 ? large : small).factor(queue), 0);
      magma_queue_sync(queue);
    }
  };
  repeat(200);
  const std::size_t device_free = backend().memory_usage().free;
  const std::size_t host_used = mallinfo2().uordblks;
  repeat(10'000);
  EXPECT_GE(backend().memory_usage().free + (std::size_t{4} << 20), device_free);
  EXPECT_LE(mallinfo2().uordblks, host_used + (std::size_t{256} << 10));
}

TEST_F(CudaGeqrfCalls, TakeUnder10MicrosecondsOfHostTime) {
  const TestQueue queue;
  const QrProblem problem({8, 8, 1});
  EXPECT_LT(host_microseconds([&] { problem.factor(queue); }, queue), 10);
}

}  // namespace
}  // namespace tephra::test
