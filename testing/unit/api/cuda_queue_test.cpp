// Queues, events and copies among a program's own CUDA objects.
#include <vector>

#include "magma_v2.h"
#include "testing/unit/api/host_time.hpp"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/support/buffer.hpp"
#include "testing/unit/support/gpu.hpp"
#include "testing/unit/support/queue.hpp"

namespace tephra::test {
namespace {

using CudaQueue = OnGpu;

cudaStream_t stream_of(cublasHandle_t handle) {
  cudaStream_t stream = nullptr;
  EXPECT_EQ(cublasGetStream(handle, &stream), CUBLAS_STATUS_SUCCESS);
  return stream;
}

cudaStream_t stream_of(cusparseHandle_t handle) {
  cudaStream_t stream = nullptr;
  EXPECT_EQ(cusparseGetStream(handle, &stream), CUSPARSE_STATUS_SUCCESS);
  return stream;
}

/// A program's own stream and handles.
class CudaBorrowing : public OnGpu {
 protected:
  void SetUp() override {
    OnGpu::SetUp();
    if (!IsSkipped()) {
      ASSERT_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
      ASSERT_EQ(cublasCreate(&blas), CUBLAS_STATUS_SUCCESS);
      ASSERT_EQ(cusparseCreate(&sparse), CUSPARSE_STATUS_SUCCESS);
    }
  }

  void TearDown() override {
    if (!IsSkipped()) {
      EXPECT_EQ(cusparseDestroy(sparse), CUSPARSE_STATUS_SUCCESS);
      EXPECT_EQ(cublasDestroy(blas), CUBLAS_STATUS_SUCCESS);
      EXPECT_CUDA(cudaStreamDestroy(stream));
    }
    OnGpu::TearDown();
  }

  [[nodiscard]] magma_queue_t borrow() const {
    magma_queue_t queue = nullptr;
    magma_queue_create_from_cuda(0, stream, blas, sparse, &queue);
    return queue;
  }

  cudaStream_t stream = nullptr;
  cublasHandle_t blas = nullptr;
  cusparseHandle_t sparse = nullptr;
};

TEST_F(CudaBorrowing, BindsTheHandlesAndGivesThemBack) {
  magma_queue_t queue = borrow();
  EXPECT_EQ(stream_of(blas), stream);
  EXPECT_EQ(stream_of(sparse), stream);
  EXPECT_EQ(magma_queue_get_cuda_stream(queue), stream);
  EXPECT_EQ(magma_queue_get_cublas_handle(queue), blas);
  EXPECT_EQ(magma_queue_get_cusparse_handle(queue), sparse);
  magma_queue_destroy(queue);

  const TestQueue next;
  EXPECT_NE(magma_queue_get_cublas_handle(next), blas);
  EXPECT_EQ(stream_of(blas), stream);
}

TEST_F(CudaBorrowing, NeverWaits) {
  const Gate gate(stream);
  magma_queue_destroy(borrow());
  EXPECT_TRUE(gate.closed());
}

TEST_F(CudaBorrowing, TakesUnder10Microseconds) {
  EXPECT_LT(host_microseconds([&] { magma_queue_destroy(borrow()); }), 10);
}

TEST_F(CudaQueue, OwnHandlesWorkAndAreReusedWithDefaultSettings) {
  const Buffer<double> x(std::vector<double>{3, 4});
  cublasHandle_t first = nullptr;
  {
    const TestQueue queue;
    first = magma_queue_get_cublas_handle(queue);
    cublasSetPointerMode(first, CUBLAS_POINTER_MODE_DEVICE);
  }
  const TestQueue queue;
  cublasHandle_t blas = magma_queue_get_cublas_handle(queue);
  EXPECT_EQ(blas, first);
  EXPECT_EQ(stream_of(blas), queue->stream());
  EXPECT_EQ(stream_of(magma_queue_get_cusparse_handle(queue)), queue->stream());
  cublasPointerMode_t mode{};
  cublasGetPointerMode(blas, &mode);
  ASSERT_EQ(mode, CUBLAS_POINTER_MODE_HOST);
  double norm = 0;
  EXPECT_EQ(cublasDnrm2(blas, 2, x.data(), 1, &norm), CUBLAS_STATUS_SUCCESS);
  EXPECT_DOUBLE_EQ(norm, 5);
}

TEST_F(CudaQueue, OwnStreamFollowsTheDefaultStreamAndEndsWithoutWaiting) {
  const Buffer<char> bytes(4);
  magma_queue_t queue = nullptr;
  magma_queue_create(0, &queue);
  magma_queue_get_cublas_handle(queue);
  magma_memset_async(bytes.data(), 0, 4, queue);
  magma_queue_sync(queue);

  Gate gate(nullptr);
  ASSERT_CUDA(cudaMemsetAsync(bytes.data(), 1, 4, nullptr));
  magma_memset_async(bytes.data(), 2, 2, queue);
  magma_queue_destroy(queue);
  EXPECT_TRUE(gate.closed());
  gate.open();
  ASSERT_CUDA(cudaDeviceSynchronize());
  EXPECT_EQ(bytes.download(), (std::vector<char>{2, 2, 1, 1}));
}

TEST_F(CudaQueue, TheSuffixDecidesWhetherACopyWaits) {
  const TestQueue queue;
  const Buffer<double> host(8, Memory::pinned);
  const Buffer<double> device(8);
  double* h = host.data();
  double* d = device.data();
  const auto copy_async = [&] {
    magma_dsetvector_async(2, h, 1, d, 2, queue);
    magma_dcopymatrix_async(1, 2, d, 2, d + 4, 2, queue);
    magma_dgetmatrix_async(2, 2, d + 4, 2, h + 4, 2, queue);
  };
  copy_async();
  magma_queue_sync(queue);
  {
    const Gate gate(queue->stream());
    copy_async();
    EXPECT_TRUE(gate.closed());
  }
  const Gate gate(queue->stream(), briefly);
  magma_dcopyvector(2, d, 1, d + 4, 1, queue);
  EXPECT_FALSE(gate.closed());
}

TEST_F(CudaQueue, AnEventHoldsBackTheQueueThatWaitsForIt) {
  const TestQueue producer;
  const TestQueue consumer;
  magma_event_t event = nullptr;
  magma_event_create(&event);
  Gate gate(producer->stream());
  magma_event_record(event, producer);
  magma_queue_wait_event(consumer, event);
  magma_event_query(event);
  EXPECT_CUDA(cudaPeekAtLastError());
  EXPECT_EQ(cudaStreamQuery(cuda_stream(consumer->stream())), cudaErrorNotReady);
  cudaGetLastError();
  EXPECT_TRUE(gate.closed());
  gate.open();
  magma_event_sync(event);
  EXPECT_CUDA(cudaEventQuery(event));
  magma_event_destroy(event);
}

TEST_F(CudaQueue, OurFailuresLeaveNoErrorPending) {
  void* memory = nullptr;
  EXPECT_EQ(magma_malloc(&memory, std::size_t{1} << 50), MAGMA_ERR_DEVICE_ALLOC);
  EXPECT_CUDA(cudaPeekAtLastError());
  EXPECT_NE(error_output([&] { magma_free(&memory); }), "");
  EXPECT_CUDA(cudaPeekAtLastError());
}

}  // namespace
}  // namespace tephra::test
