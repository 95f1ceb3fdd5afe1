// Every kernel variant, on ordinary matrices, up to its edges and across them.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "control/runtime/backend.hpp"
#include "magmablas/qr/gram_panel.hpp"
#include "magmablas/qr/on_chip.hpp"
#include "magmablas/qr/tall.hpp"
#include "src/qr/planner.hpp"
#include "testing/unit/qr/matrices.hpp"
#include "testing/unit/qr/routes.hpp"
#include "testing/unit/qr/trial.hpp"

namespace tephra::test {
namespace {

using Path = tuning::Step::Path;

template <class T>
class QrVariants : public ::testing::Test {};
TYPED_TEST_SUITE(QrVariants, Scalars);

TYPED_TEST(QrVariants, FullAndRaggedShapes) {
  for (const auto& [name, table, m, n] : all_routes<TypeParam>()) {
    SCOPED_TRACE(name);
    // Tiny matrices share warps and blocks; this count leaves the last of each partly filled.
    const Index count = m * n <= 256 ? 67 : 3;
    for (const Shape shape :
         {Shape{m, n, count}, Shape{m - 1, n - 1, count, 2, 1}, Shape{m - 3, n, 2, 3},
          Shape{m, n - 3, 2, 1, 2}, Shape{m + 1, n, 1}, Shape{m, n + 1, 1}}) {
      Trial<TypeParam>(shape, table.get()).expect_right();
    }
  }
}

TYPED_TEST(QrVariants, WideShapes) {
  for (const auto& [name, table, m, n] : all_routes<TypeParam>()) {
    SCOPED_TRACE(name);
    for (const Index rows : {Index{1}, n / 2 + 1, n - 1}) {
      Trial<TypeParam>({rows, n, 2, 1}, table.get()).expect_right();
    }
  }
}

TYPED_TEST(QrVariants, TallAtEveryNumberOfWarpsAndBlocks) {
  if (!backend().runs_kernels()) {
    GTEST_SKIP() << "the host back end has no kernels";
  }
  const int blocks = lesser(backend().limits(0).max_cluster_size, qr::tall_max_cluster);
  const ForcedTable table({Path::tall});
  for (const Layout& warp : qr::tall_layouts<TypeParam>) {
    for (Index warps = 1; warps <= Index{blocks} * qr::tall_max_warps;
         warps += warps < qr::tall_max_warps ? 1 : qr::tall_max_warps) {
      Trial<TypeParam>({warps * warp.height(), warp.width()}, table.get()).expect_right();
      Trial<TypeParam>({warps * warp.height() + 1, warp.width() - 1}, table.get()).expect_right();
    }
  }
}

TYPED_TEST(QrVariants, OnlyTheReflectorsInSlabs) {
  if (!backend().runs_kernels()) {
    GTEST_SKIP() << "the host back end has no kernels";
  }
  // As many warps as there are multiprocessors: C has enough strips for that, and V has not.
  const DeviceLimits& device = backend().limits(0);
  const ForcedTable table({Path::blocked, 16}, 1);
  const Shape shape{100, 16 + Index{8} * device.multiprocessors, 2};
  const auto update =
      qr::Planner<TypeParam>{device, *table.get(), shape.count}.update(shape.m, shape.n - 16, 16);
  ASSERT_GT(update.slabs, 1);
  ASSERT_FALSE(update.slice_c);
  Trial<TypeParam>(shape, table.get()).expect_right();
}

TYPED_TEST(QrVariants, GramTakesTheWellConditionedPanelsAndLeavesTheOthers) {
  using T = TypeParam;
  if (!backend().runs_kernels()) {
    GTEST_SKIP() << "the host back end has no kernels";
  }
  Queue queue(backend().current_device());
  for (const int n : qr::gram_widths<T>) {
    qr_tests::Matrices<T> A(Index{3} * n, n, 3);
    std::copy_n(&A[1](0, 0), A.rows, &A[1](0, n - 1));
    const qr_tests::OnDevice<T> panels(A);
    const qr_tests::OnDevice<T> tau(qr_tests::Matrices<T>(n, 1, A.count));
    const Buffer<Info> cols_of(A.count);
    const Buffer<qr::Precise<T>> work(A.count * n * (n + 1));
    qr::geqrf_gram(queue, panels.batch(), tau.batch(),
                   Batch<qr::Precise<T>>::packed(work.data(), n, n + 1, A.count), cols_of.data());
    EXPECT_EQ(cols_of.download(), (std::vector<Info>{0, n, 0}));
    const std::vector<T> after = panels.download();
    EXPECT_EQ(std::memcmp(&after[A.stride], A[1].data, A.stride * sizeof(T)), 0);
  }
}

TYPED_TEST(QrVariants, RepeatBitForBit) {
  for (const auto& [name, table, m, n] : all_routes<TypeParam>()) {
    const Trial<TypeParam> first({m, n, 2}, table.get());
    const Trial<TypeParam> second({m, n, 2}, table.get());
    EXPECT_TRUE(first.same_bits(0, second, 0) && first.same_bits(1, second, 1)) << name;
  }
}

}  // namespace
}  // namespace tephra::test
