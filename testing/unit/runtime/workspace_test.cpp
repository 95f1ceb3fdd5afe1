#include "control/runtime/workspace.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "testing/unit/support/buffer.hpp"
#include "testing/unit/support/queue.hpp"
#include "testing/unit/support/scratch_limit.hpp"

namespace tephra::test {
namespace {

TEST(Arena, NeedsNothingForNothing) {
  Arena arena;
  EXPECT_EQ(arena.take<double>(0), nullptr);
  EXPECT_EQ(arena.bytes(), 0U);
}

TEST(Arena, CarvesAlignedDisjointArraysWithinWhatItCounted) {
  Arena counter;
  EXPECT_EQ(counter.take<char>(3), nullptr);
  EXPECT_EQ(counter.take<double>(64), nullptr);

  std::vector<char> storage(counter.bytes() + Arena::alignment);
  for (std::size_t shift = 0; shift < Arena::alignment; ++shift) {
    char* memory = storage.data() + shift;
    Arena arena(memory);
    char* first = arena.take<char>(3);
    auto* second = reinterpret_cast<char*>(arena.take<double>(64));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(first) % Arena::alignment, 0U);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(second) % Arena::alignment, 0U);
    EXPECT_TRUE(memory <= first && first + 3 <= second);
    EXPECT_TRUE(second + 64 * sizeof(double) <= memory + counter.bytes());
  }
}

TEST(Scratch, ServesWorkThatOutlivesIt) {
  const TestQueue queue;
  const Buffer<char> result(1000);
  {
    const Scratch scratch(*queue, result.bytes());
    backend().fill(scratch.data(), 7, result.bytes(), queue->stream());
    backend().copy({result.data(), 0, scratch.data(), 0, result.bytes(), 1}, queue->stream());
  }
  EXPECT_EQ(result.download(), std::vector<char>(1000, 7));
}

TEST(Scratch, OfNoBytesIsNullAndCannotFail) {
  const TestQueue queue;
  const ScratchLimit limit(0);
  EXPECT_EQ(Scratch(*queue, 0).data(), nullptr);
}

bool runs_out_of_memory(Queue& queue, std::size_t bytes) {
  try {
    const Scratch scratch(queue, bytes);
  } catch (const Error& error) {
    return error.code() == ErrorCode::device_allocation;
  }
  return false;
}

TEST(Scratch, FailsPastTheLimit) {
  const TestQueue queue;
  const ScratchLimit limit(100);
  EXPECT_FALSE(runs_out_of_memory(*queue, 100));
  EXPECT_TRUE(runs_out_of_memory(*queue, 101));
}

TEST(Scratch, FailsPastTheDeviceAndRecovers) {
  const TestQueue queue;
  EXPECT_TRUE(runs_out_of_memory(*queue, std::size_t{1} << 50));
  EXPECT_NE(Scratch(*queue, 100).data(), nullptr);
}

}  // namespace
}  // namespace tephra::test
