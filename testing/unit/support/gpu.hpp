// For tests of what only a real GPU has: concurrency, graphs and CUDA's own state.
#pragma once

#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "control/runtime/backend.hpp"

#define ASSERT_CUDA(call) ASSERT_EQ(call, cudaSuccess)
#define EXPECT_CUDA(call) EXPECT_EQ(call, cudaSuccess)

namespace tephra::test {

/// Skips off the CUDA back end, and fails a test that leaves a CUDA error pending.
class OnGpu : public ::testing::Test {
 protected:
  void SetUp() override {
    if (backend().name() != "cuda") {
      GTEST_SKIP() << "needs the cuda back end";
    }
  }

  void TearDown() override {
    if (!IsSkipped()) {
      EXPECT_CUDA(cudaGetLastError());
      EXPECT_CUDA(cudaDeviceSynchronize());
    }
  }
};

inline cudaStream_t cuda_stream(Stream stream) {
  return static_cast<cudaStream_t>(stream);
}

/// Holds up a stream until it is opened or its time is up. A call after which the gate is still
/// closed has not waited for the stream. Run kernels once beforehand: loading one may wait.
class Gate {
 public:
  explicit Gate(Stream stream, std::chrono::milliseconds time = std::chrono::seconds(5))
      : deadline_(std::chrono::steady_clock::now() + time) {
    const cudaError_t status = cudaLaunchHostFunc(cuda_stream(stream), &Gate::hold, this);
    EXPECT_CUDA(status);
    if (status != cudaSuccess) {
      passed_ = true;
    }
  }
  Gate(const Gate&) = delete;
  Gate& operator=(const Gate&) = delete;
  ~Gate() { open(); }

  [[nodiscard]] bool closed() const { return !passed_; }

  void open() {
    opened_ = true;
    while (!passed_) {
      std::this_thread::yield();
    }
  }

 private:
  static void hold(void* self) {
    Gate& gate = *static_cast<Gate*>(self);
    while (!gate.opened_ && std::chrono::steady_clock::now() < gate.deadline_) {
      std::this_thread::yield();
    }
    gate.passed_ = true;
  }

  std::chrono::steady_clock::time_point deadline_;
  std::atomic<bool> opened_ = false;
  std::atomic<bool> passed_ = false;
};

/// How long a Gate holds a call that is meant to wait for it.
inline constexpr std::chrono::milliseconds briefly{50};

/// What `work` puts on `stream`, captured in CUDA's strictest mode.
class Graph {
 public:
  template <class Work>
  Graph(Stream stream, Work work) : stream_(cuda_stream(stream)) {
    EXPECT_CUDA(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
    EXPECT_NO_THROW(work());
    EXPECT_CUDA(cudaStreamEndCapture(stream_, &graph_));
    EXPECT_CUDA(cudaGraphInstantiateWithFlags(&executable_, graph_, 0));
  }
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph() {
    cudaGraphExecDestroy(executable_);
    cudaGraphDestroy(graph_);
  }

  void replay() {
    EXPECT_CUDA(cudaGraphLaunch(executable_, stream_));
    EXPECT_CUDA(cudaStreamSynchronize(stream_));
  }

 private:
  cudaStream_t stream_;
  cudaGraph_t graph_ = nullptr;
  cudaGraphExec_t executable_ = nullptr;
};

}  // namespace tephra::test
