// Batched Cholesky among a program's own CUDA work.
#include <vector>

#include "testing/unit/cholesky/problem.hpp"
#include "testing/unit/support/gpu.hpp"
#include "testing/unit/support/queue.hpp"

namespace tephra::test::cholesky {
namespace {

class CudaCholesky : public OnGpu, public ::testing::WithParamInterface<Info> {
 protected:
  static auto make(Info nrhs, Memory arrays = Memory::device) {
    return Problem::make(
        {.orders = std::vector<Info>(4, GetParam()), .nrhs = nrhs, .arrays = arrays});
  }

  template <class Work>
  void expect_replays(Problem& problem, Work work) {
    Graph graph(queue->stream(), work);
    EXPECT_TRUE(problem.untouched());
    for (const unsigned seed : {2U, 3U}) {
      problem.refill(seed);
      graph.replay();
      EXPECT_EQ(problem.fault(), "");
    }
  }

  TestQueue queue;
};

INSTANTIATE_TEST_SUITE_P(, CudaCholesky, ::testing::Values(8, 100, 300));

TEST_P(CudaCholesky, IsCapturedAndReplayedOnNewData) {
  for (const Memory arrays : {Memory::device, Memory::pinned}) {
    const auto steps = make(2, arrays);
    expect_replays(*steps, [&] {
      EXPECT_EQ(steps->potrf(queue), 0);
      EXPECT_EQ(steps->potrs(queue), 0);
    });
    const auto driver = make(2, arrays);
    expect_replays(*driver, [&] { EXPECT_EQ(driver->posv(queue), 0); });
  }
  const auto varied = make(0);
  expect_replays(*varied, [&] { EXPECT_EQ(varied->potrf_nocheck(GetParam(), queue), 0); });
}

TEST_P(CudaCholesky, TakesItsSideStreamsIntoAGraph) {
  const auto problem = make(0);
  expect_replays(*problem, [&] { problem->potrf({.width = 64, .streams = 4}, queue); });
}

TEST_P(CudaCholesky, TakesItsTurnOnTheQueueWithoutWaiting) {
  const auto problem = make(1);
  ASSERT_EQ(problem->posv(queue), 0);
  problem->refill(2);
  Gate gate(queue->stream());
  EXPECT_EQ(problem->posv(queue), 0);
  EXPECT_TRUE(gate.closed());
  gate.open();
  EXPECT_EQ(problem->fault(), "");
}

TEST_P(CudaCholesky, HasFinishedWithPinnedArraysWhenItReturns) {
  const auto problem = make(1, Memory::pinned);
  const Gate gate(queue->stream(), briefly);
  EXPECT_EQ(problem->posv(queue), 0);
  EXPECT_CUDA(cudaStreamQuery(cuda_stream(queue->stream())));
  EXPECT_EQ(problem->fault(), "");
}

}  // namespace
}  // namespace tephra::test::cholesky
