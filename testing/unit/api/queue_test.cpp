// Queues and events, as every back end has them.
#include "testing/unit/support/queue.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "magma_v2.h"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/support/buffer.hpp"

namespace tephra::test {
namespace {

#if !defined(MAGMA_HAVE_HIP)

TEST(Queues, HaveHandlesOnlyWhereThereIsCuda) {
  const TestQueue queue;
  const bool cuda = backend().name() == "cuda";
  EXPECT_EQ(magma_queue_get_device(queue), 0);
  EXPECT_EQ(magma_queue_get_cuda_stream(queue) != nullptr, backend().runs_kernels());
  EXPECT_EQ(magma_queue_get_cublas_handle(queue) != nullptr, cuda);
  EXPECT_EQ(magma_queue_get_cusparse_handle(queue) != nullptr, cuda);
}

TEST(Queues, CanBorrowTheDefaultStreamAndBeOutlivedByTheirWork) {
  const Buffer<char> bytes(3);
  magma_queue_t queue = nullptr;
  magma_queue_create_from_cuda(0, nullptr, nullptr, nullptr, &queue);
  ASSERT_NE(queue, nullptr);
  EXPECT_EQ(magma_queue_get_cuda_stream(queue), nullptr);
  magma_memset_async(bytes.data(), 5, 3, queue);
  magma_queue_destroy(queue);
  EXPECT_EQ(bytes.download(), std::vector<char>(3, 5));
}

TEST(Queues, OnCudaStreamsRefuseIllegalArguments) {
  EXPECT_COMPLAINT(magma_queue_create_from_cuda(0, nullptr, nullptr, nullptr, nullptr),
                   "magma_queue_create_from_cuda_internal:5");
  EXPECT_COMPLAINT(magma_queue_get_cublas_handle(nullptr), "magma_queue_get_cublas_handle:1");
}

#endif

TEST(Queues, CheckTheirArguments) {
  const TestQueue stale;
  magma_queue_t queue = stale;
  EXPECT_COMPLAINT(magma_queue_create(-1, &queue), "magma_queue_create_internal:1");
  EXPECT_EQ(queue, nullptr);
  EXPECT_COMPLAINT(magma_queue_create(0, nullptr), "magma_queue_create_internal:2");
  EXPECT_COMPLAINT(magma_queue_get_device(nullptr), "magma_queue_get_device:1");
  EXPECT_COMPLAINT(magma_queue_sync(nullptr), "");
  EXPECT_COMPLAINT(magma_queue_destroy(nullptr), "");
}

TEST(Events, CarryWorkFromOneQueueToAnother) {
  const TestQueue producer;
  const TestQueue consumer;
  const Buffer<char> data(1);
  const Buffer<char> result(1, Memory::pinned);
  const auto hand_over = [&] {
    magma_event_t written = nullptr;
    magma_event_t read = nullptr;
    magma_event_create_untimed(&written);
    magma_event_create(&read);
    magma_memset_async(data.data(), 9, 1, producer);
    magma_event_record(written, producer);
    magma_queue_wait_event(consumer, written);
    magma_getvector_async(1, 1, data.data(), 1, result.data(), 1, consumer);
    magma_event_record(read, consumer);
    magma_event_query(read);
    magma_event_sync(read);
    EXPECT_EQ(*result.data(), 9);
    magma_event_destroy(written);
    magma_event_destroy(read);
  };
  EXPECT_EQ(error_output(hand_over), "");
}

TEST(Events, CheckTheirArguments) {
  EXPECT_COMPLAINT(magma_event_create(nullptr), "magma_event_create:1");
  EXPECT_COMPLAINT(magma_event_record(nullptr, nullptr), "magma_event_record:1");
  EXPECT_COMPLAINT(magma_event_query(nullptr), "magma_event_query:1");
  EXPECT_COMPLAINT(magma_event_sync(nullptr), "magma_event_sync:1");
  EXPECT_COMPLAINT(magma_queue_wait_event(nullptr, nullptr), "magma_queue_wait_event:2");
  EXPECT_COMPLAINT(magma_event_destroy(nullptr), "");
}

}  // namespace
}  // namespace tephra::test
