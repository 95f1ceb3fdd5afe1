// Tables and plans, which need no device: these tests describe their own.
#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "control/tuning/geqrf_axes.hpp"
#include "src/qr/geqrf.hpp"
#include "src/qr/planner.hpp"
#include "testing/unit/qr/routes.hpp"

namespace tephra::test {
namespace {

using tuning::Step;

constexpr DeviceLimits h100{
    .name = "H100", .arch = 900, .multiprocessors = 132, .max_cluster_size = 8};
constexpr DeviceLimits h100_with_old_code{.name = "H100", .arch = 900, .multiprocessors = 132};
constexpr DeviceLimits t4{.name = "T4", .arch = 750, .multiprocessors = 40};

constexpr Index largest = std::numeric_limits<int>::max();
const std::vector<Index> sizes{1,   2,   5,    9,    16,   17,     33,        64,     65,
                               129, 300, 1024, 2049, 9000, 40'000, 3'000'000, largest};

template <class T>
class QrPlanning : public ::testing::Test {};
TYPED_TEST_SUITE(QrPlanning, Scalars);

TYPED_TEST(QrPlanning, OnlyTheH100HasAMeasuredTable) {
  EXPECT_EQ(tuning::geqrf_table(h100, precision_of<TypeParam>).name, "h100");
  EXPECT_EQ(tuning::geqrf_table(t4, precision_of<TypeParam>).name, "default");
}

TYPED_TEST(QrPlanning, EveryMeasuredStepIsOneThatTheH100Allows) {
  const tuning::GeqrfTable& table = tuning::geqrf_table(h100, precision_of<TypeParam>);
  ASSERT_EQ(table.steps.size(), table.counts.size() * table.heights.size() * table.widths.size());
  for (const Index count : table.counts) {
    const qr::Planner<TypeParam> plan{h100, table, count};
    for (const Index m : table.heights) {
      for (const Index n : table.widths) {
        const Step step = table.step(m, n, count);
        EXPECT_TRUE(step == Step{} || plan.allows(step, m, n)) << m << "x" << n;
      }
    }
  }
}

TYPED_TEST(QrPlanning, EveryShapeGetsAnAllowedStepWhateverTheAdvice) {
  using namespace tuning::geqrf_axes;
  for (const DeviceLimits& device : {h100, h100_with_old_code, t4}) {
    for (const Step advice :
         {ANY, C, C16, T, S, G, B8, B64, Step{Step::Path::blocked}, Step{Step::Path::blocked, 200}}) {
      const ForcedTable table(advice);
      const qr::Planner<TypeParam> plan{device, *table.get(), 1};
      for (const Index m : sizes) {
        for (const Index n : sizes) {
          ASSERT_TRUE(plan.allows(plan.step(m, n), m, n)) << m << "x" << n;
        }
      }
    }
  }
}

TYPED_TEST(QrPlanning, WorkspaceIsBounded) {
  for (const DeviceLimits& device : {h100, t4}) {
    for (const Index m : sizes) {
      for (const Index n : sizes) {
        for (const Index count : {Index{1}, Index{7}, Index{300}, Index{100'000}, largest}) {
          const double batch = 1.0 * sizeof(TypeParam) * static_cast<double>(m) *
                               static_cast<double>(n) * static_cast<double>(count);
          if (batch < 1e12 && lesser(m, n) <= 9000) {
            const auto bytes =
                static_cast<double>(qr::geqrf_workspace<TypeParam>(&device, m, n, count));
            ASSERT_LE(bytes, lesser(batch / 4 + 64e6, double{largest}))
                << count << " of " << m << "x" << n;
          }
        }
      }
    }
  }
}

TEST(QrTable, IntervalsEndInclusivelyAndTheLastIsOpen) {
  constexpr std::array<Index, 2> ends{4, 8};
  const tuning::GeqrfTable table{"test", ends, ends, ends, {}};
  EXPECT_EQ(table.cell(0, 0, 0), 0);
  EXPECT_EQ(table.cell(4, 4, 4), 0);
  EXPECT_EQ(table.cell(4, 5, 4), 1);
  EXPECT_EQ(table.cell(5, 4, 4), 2);
  EXPECT_EQ(table.cell(4, 4, 5), 4);
  EXPECT_EQ(table.cell(largest, largest, largest), 7);
}

}  // namespace
}  // namespace tephra::test
