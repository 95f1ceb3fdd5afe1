// Over 2^31 elements in a batch and in one matrix, and memory as a batch grows.
#include <gtest/gtest.h>
#include <magma_v2.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "testing/frame/cholesky_check.hpp"
#include "testing/frame/device_buffer.hpp"
#include "testing/frame/random.hpp"
#include "testing/frame/repeated_batch.hpp"
#include "testing/unit/support/buffer.hpp"
#include "testing/unit/support/gpu.hpp"
#include "testing/unit/support/queue.hpp"

namespace tephra::test {
namespace {

using testing::RepeatedBatch;

class AtScale : public OnGpu {
 protected:
  void SetUp() override {
    OnGpu::SetUp();
    if (!IsSkipped() && backend().memory_usage().free < 24'000'000'000) {
      GTEST_SKIP() << "needs a GPU with 24 GB free";
    }
  }

  /// All that `work` allocates, as the graph of it shows.
  std::size_t workspace_of(const std::function<void()>& work) const {
    cudaStream_t stream = cuda_stream(queue->stream());
    cudaGraph_t graph = nullptr;
    EXPECT_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    work();
    EXPECT_CUDA(cudaStreamEndCapture(stream, &graph));
    std::size_t count = 0;
    EXPECT_CUDA(cudaGraphGetNodes(graph, nullptr, &count));
    std::vector<cudaGraphNode_t> nodes(count);
    EXPECT_CUDA(cudaGraphGetNodes(graph, nodes.data(), &count));
    std::size_t bytes = 0;
    for (cudaGraphNode_t node : nodes) {
      cudaGraphNodeType type{};
      cudaMemAllocNodeParams allocation{};
      EXPECT_CUDA(cudaGraphNodeGetType(node, &type));
      if (type == cudaGraphNodeTypeMemAlloc) {
        EXPECT_CUDA(cudaGraphMemAllocNodeGetParams(node, &allocation));
        bytes += allocation.bytesize;
      }
    }
    EXPECT_CUDA(cudaGraphDestroy(graph));
    return bytes;
  }

  const TestQueue queue;
};

/// Eigenvectors and singular vectors may differ in sign.
float distance_in_size(const std::vector<float>& a, const std::vector<float>& b) {
  float largest = 0;
  for (std::size_t i = 0; i < a.size() && !std::isnan(largest); ++i) {
    const float difference = std::abs(std::abs(a[i]) - std::abs(b[i]));
    largest = difference <= largest ? largest : difference;
  }
  return largest;
}

TEST_F(AtScale, EachMatrixOfABatchPastTwoToThe31IsAsInASmallOne) {
  for (const Info n : {16, 100, 600}) {
    const RepeatedBatch few(queue, n, 1);
    const RepeatedBatch many(queue, n, 2'200'000'000 / (Index{RepeatedBatch::period} * n * n));
    for (const auto& [name, iterates, run] : RepeatedBatch::calls()) {
      if (iterates && n > 16) {
        continue;
      }
      SCOPED_TRACE(::testing::Message() << name << " of order " << n);
      for (const RepeatedBatch* batch : {&few, &many}) {
        batch->restore();
        ASSERT_EQ(run(*batch, batch->count()), 0);
      }
      EXPECT_LE(distance_in_size(many.first_period(), few.first_period()), 1e-4);
      EXPECT_LE(many.spread(), 1e-4);
    }
  }
}

TEST_F(AtScale, AMillionCopiesGetTheSameBitsOnEveryRun) {
  const RepeatedBatch batch(queue, 6, 1'000'000);
  for (const auto& [name, iterates, run] : RepeatedBatch::calls()) {
    std::array<std::vector<float>, 2> results;
    for (std::vector<float>& result : results) {
      batch.restore();
      ASSERT_EQ(run(batch, batch.count()), 0) << name;
      result = batch.first_period();
      EXPECT_EQ(batch.spread(), 0) << name;
    }
    EXPECT_EQ(results[0], results[1]) << name;
  }
}

// The columns are stretches of one random cycle, whose length is a prime.
TEST_F(AtScale, OneMatrixPastTwoToThe31IsSolved) {
  constexpr Info n = 47'000;
  constexpr Index cycle = 4'000'037;
  testing::Random random(1);
  std::vector<float> values(cycle);
  for (float& value : values) {
    value = 2 * random.uniform<float>() - 1;
  }
  const std::vector<float> b(values.rbegin(), values.rbegin() + n);
  const testing::DeviceBuffer memory(Index{n} * n * Index{sizeof(float)});
  auto* const A = memory.as<float>();
  const auto make_matrix = [&](bool definite) {
    memory.upload(values.data(), 0, cycle * Index{sizeof(float)}, queue);
    memory.repeat(cycle * Index{sizeof(float)}, queue);
    if (definite) {
      magmablas_ssymmetrize(MagmaLower, n, A, n, queue);
      magma_ssetvector(n, std::vector<float>(n, 2000).data(), 1, A, n + 1, queue);
    }
  };

  std::vector<Info> pivots(n);
  std::vector<float> work(Index{n} * 512);
  const auto lwork = static_cast<Info>(work.size());
  Buffer<float> x(n);
  Buffer<float> r(n);
  for (const std::string_view routine : {"gesv", "posv", "gels"}) {
    SCOPED_TRACE(routine);
    make_matrix(routine == "posv");
    x.upload(b);
    Info info = -1;
    if (routine == "gesv") {
      magma_sgesv_gpu(n, 1, A, n, pivots.data(), x.data(), n, &info);
    } else if (routine == "posv") {
      magma_sposv_gpu(MagmaLower, n, 1, A, n, x.data(), n, &info);
    } else {
      magma_sgels_gpu(MagmaNoTrans, n, n, 1, A, n, x.data(), n, work.data(), lwork, &info);
    }
    ASSERT_EQ(info, 0);

    make_matrix(routine == "posv");
    r.upload(b);
    magma_sgemv(MagmaNoTrans, n, n, -1, A, n, x.data(), 1, 1, r.data(), 1, queue);
    const float size = magmablas_slange(MagmaFrobeniusNorm, n, n, A, n, nullptr, 0, queue);
    const float error =
        magma_snrm2(n, r.data(), 1, queue) / (size * magma_snrm2(n, x.data(), 1, queue));
    RecordProperty(std::string(routine), std::to_string(error * 0x1p23));
    EXPECT_LE(error, testing::cholesky_bound(n, 0x1p-23, 30));
  }
}

TEST_F(AtScale, TenTimesTheBatchTakesAtMostTenTimesTheWorkspace) {
  std::size_t all = 0;
  for (const auto& [n, usual] : RepeatedBatch::usual_sizes) {
    const RepeatedBatch batch(queue, n, ceil_div<Index>(10 * Index{usual}, RepeatedBatch::period));
    for (const RepeatedBatch::Call& call : RepeatedBatch::calls()) {
      const auto workspace = [&](Info count) {
        return workspace_of([&] { EXPECT_EQ(call.run(batch, count), 0); });
      };
      const std::size_t once = workspace(usual);
      EXPECT_LE(workspace(10 * usual), 10 * once) << call.name << " of order " << n;
      all += once;
    }
  }
  EXPECT_GT(all, 0U);
}

}  // namespace
}  // namespace tephra::test
