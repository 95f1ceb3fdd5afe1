#include "control/runtime/side_queue.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "testing/unit/support/buffer.hpp"
#include "testing/unit/support/queue.hpp"

namespace tephra::test {
namespace {

TEST(SideQueue, ForksExchangesAndJoins) {
  constexpr Index size = 1 << 22;
  const TestQueue main;
  const Buffer<char> a(size);
  const Buffer<char> b(size);
  const auto copy = [](const Buffer<char>& from, const Buffer<char>& to, const Queue& queue) {
    backend().copy({to.data(), 0, from.data(), 0, size, 1}, queue.stream());
  };

  backend().fill(a.data(), 1, size, main->stream());
  {
    SideQueue side(*main);
    EXPECT_EQ(side.queue().device(), main->device());
    copy(a, b, side.queue());
    order_after(*main, side.queue());
    backend().fill(b.data(), 2, size / 2, main->stream());
    order_after(side.queue(), *main);
    copy(b, a, side.queue());
  }

  std::vector<char> expected(size / 2, 2);
  expected.resize(size, 1);
  EXPECT_TRUE(a.download() == expected);
}

// Which side runs ahead depends on the emulator's order.
TEST(SideQueue, TheEmulatorShowsAMissingWait) {
  if (backend().name() != "emulator") {
    GTEST_SKIP() << "elsewhere it is a race";
  }
  const TestQueue main;
  SideQueue side(*main);
  const auto arrives = [](Queue& writer, Queue& reader) {
    const Buffer<char> flag(std::vector<char>{0});
    char seen = 0;
    backend().fill(flag.data(), 1, 1, writer.stream());
    backend().copy({&seen, 0, flag.data(), 0, 1, 1}, reader.stream());
    return seen == 1;
  };
  EXPECT_NE(arrives(*main, side.queue()), arrives(side.queue(), *main));
}

}  // namespace
}  // namespace tephra::test
