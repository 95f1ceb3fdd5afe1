// Shapes and batch counts under the device's own table, from empty to past 32 bits.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "control/runtime/backend.hpp"
#include "src/qr/geqrf.hpp"
#include "testing/unit/qr/routes.hpp"
#include "testing/unit/qr/trial.hpp"
#include "testing/unit/support/buffer.hpp"

namespace tephra::test {
namespace {

bool on_gpu() {
  return backend().name() == "cuda";
}

/// The work, in multiplications, that a test may spend on one matrix.
Index affordable() {
  return on_gpu() ? 40'000'000 : 300'000;
}

template <class T>
class QrShapes : public ::testing::Test {};
TYPED_TEST_SUITE(QrShapes, Scalars);

TYPED_TEST(QrShapes, EmptyOnesStillClearInfo) {
  for (const Shape shape : {Shape{0, 0, 3}, Shape{0, 5, 3}, Shape{5, 0, 3}, Shape{5, 5, 0}}) {
    Trial<TypeParam>(shape).expect_right();
  }
}

TYPED_TEST(QrShapes, AllUpToNineByNine) {
  for (Index m = 1; m <= 9; ++m) {
    for (Index n = 1; n <= 9; ++n) {
      Trial<TypeParam>({m, n, 3, n % 2, m % 2}).expect_right();
    }
  }
}

TYPED_TEST(QrShapes, BothSidesOfEverySwitchInTheTable) {
  // Each interval of counts gets a turn as the whole table, so that a single matrix reaches it.
  tuning::GeqrfTable table = tuning::geqrf_table(backend().limits(0), precision_of<TypeParam>);
  const tuning::Section own =
      table.steps != nullptr
          ? *table.steps
          : tuning::Section{.counts = {1}, .heights = {1}, .widths = {1}, .cells = {{}}};
  for (const Index count : own.counts) {
    tuning::Section turn = own;
    turn.counts = {1};
    turn.cells.erase(turn.cells.begin(),
                     turn.cells.begin() + static_cast<std::ptrdiff_t>(own.index({1, 1, count})));
    table.steps = &turn;
    const auto cross = [&](Index m, Index n, Index down, Index right) {
      const bool switches = table.step(m, n, 1) != table.step(m + down, n + right, 1);
      if (switches && m * n * lesser(m, n) <= affordable() && m * n <= affordable() / 32) {
        Trial<TypeParam>({m, n}, &table).expect_right();
        Trial<TypeParam>({m + down, n + right}, &table).expect_right();
      }
    };
    for (const Index m : own.heights) {
      for (const Index n : own.widths) {
        cross(m, n, 1, 0);
        cross(m, n, 0, 1);
      }
    }
  }
  for (const Index count : own.counts) {
    Trial<TypeParam>({20, 18, count}).expect_right();
    Trial<TypeParam>({20, 18, count + 1}).expect_right();
  }
}

TYPED_TEST(QrShapes, Random) {
  std::mt19937 random(2);
  const auto up_to = [&](Index most) { return static_cast<Index>(random() % most); };
  const auto size = [&] { return 1 + up_to(Index{4} << up_to(11)); };
  for (int trials = on_gpu() ? 150 : 30; trials > 0;) {
    const Shape shape{size(), size(), 1 + up_to(5), up_to(4), up_to(4)};
    if (shape.m * shape.n * lesser(shape.m, shape.n) <= affordable()) {
      Trial<TypeParam>(shape).expect_right();
      --trials;
    }
  }
}

TYPED_TEST(QrShapes, Large) {
  if (!on_gpu()) {
    GTEST_SKIP() << "too slow without a GPU";
  }
  for (const Shape shape : {Shape{1030, 1030, 3}, Shape{300, 2500, 2, 1}, Shape{9000, 70, 5},
                            Shape{150'000, 20, 2, 1, 1}, Shape{2, 70'000, 2}}) {
    Trial<TypeParam>(shape).expect_right();
  }
}

TEST(QrBatches, MoreThanALaunchDimensionHolds) {
  const Trial<float> trial({2, 2, 65'536 + 1});
  for (const Index b : {0, 65'534, 65'535, 65'536}) {
    trial.expect_same_as_lapack(b);
  }
}

TEST(QrBatches, CopiesOfOneMatrixComeOutEqual) {
  const Index count = on_gpu() ? 1'000'000 : 1000;
  const Trial<double> one({6, 6});
  const Trial<double> many({6, 6, count}, nullptr, [&](Index, HostMatrix<double> A) {
    std::copy_n(one.input(0).data, 36, A.data);
  });
  many.expect_same_as_lapack(0);
  Index unequal = 0;
  for (Index b = 0; b < count; ++b) {
    unequal += many.same_bits(b, many, 0) ? 0 : 1;
  }
  EXPECT_EQ(unequal, 0);
}

TEST(QrBatches, TooManyForOneWorkspace) {
  if (!on_gpu()) {
    GTEST_SKIP() << "too slow without a GPU";
  }
  // Each of these needs more workspace than its own size, so the batch goes in several rounds.
  const ForcedTable table({tuning::Step::Path::blocked, 16});
  const Shape shape{2, 9, 100'001};
  const std::size_t at_once = shape.count * 16 * 16 * sizeof(double);
  ASSERT_LT(qr::geqrf_workspace<double>(&backend().limits(0), 2, 9, shape.count, table.get()),
            at_once / 2);
  Trial<double>(shape, table.get()).expect_right();
}

// Only the columns are touched, so on a CPU nearly all of this memory stays virtual.
TEST(QrOffsets, Past32Bits) {
  constexpr Index n = 64;
  constexpr Index lda = (Index{1} << 26) + (Index{1} << 22);
  constexpr std::size_t span = n * lda * sizeof(float);
  if (backend().memory_usage().total < span + span / 8) {
    GTEST_SKIP() << "needs 21 GB of memory";
  }
  const Buffer<float> memory(n * lda);
  const Buffer<float> tau(n);
  const Buffer<Info> info(1);
  const Buffer<float*> pointers({memory.data(), tau.data()});
  Queue queue(backend().current_device());

  using Path = tuning::Step::Path;
  for (const ForcedTable& table :
       {ForcedTable({Path::on_chip}), ForcedTable(32, {Path::tall}, {Path::blocked, 32}, 0),
        ForcedTable(8, {Path::streamed}, {Path::blocked, 8}, 0)}) {
    const Trial<float> compact({n, n}, table.get());
    constexpr std::size_t column = n * sizeof(float);
    constexpr std::size_t pitch = lda * sizeof(float);
    backend().copy({memory.data(), pitch, compact.input(0).data, column, column, n}, nullptr);

    const Buffer<std::byte> work(
        static_cast<Index>(qr::geqrf_workspace<float>(&queue.limits(), n, n, 1, table.get())));
    qr::geqrf(queue, Batch<float>::from_pointers(pointers.data(), n, n, lda, 1),
              Batch<float>::from_pointers(pointers.data() + 1, n, 1, n, 1), info.data(),
              work.data(), table.get());

    std::vector<float> factors(n * n);
    backend().copy({factors.data(), column, memory.data(), pitch, column, n}, nullptr);
    backend().sync_stream(nullptr);
    Index wrong = 0;
    for (Index i = 0; i < n * n; ++i) {
      wrong += std::abs(factors[i] - compact.factors(0).data[i]) <= 1e-3F ? 0 : 1;
    }
    EXPECT_EQ(wrong, 0);
  }
}

}  // namespace
}  // namespace tephra::test
