// Tables and plans, which need no device: these tests describe their own.
#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "src/qr/geqrf.hpp"
#include "src/qr/planner.hpp"
#include "testing/unit/qr/routes.hpp"

namespace tephra::test {
namespace {

using tuning::Step;

constexpr DeviceLimits card(const char* name, int arch, int multiprocessors, std::size_t shared_kb,
                            int cluster) {
  return {.name = name,
          .arch = arch,
          .multiprocessors = multiprocessors,
          .shared_per_block = shared_kb << 10,
          .max_cluster_size = cluster};
}

constexpr DeviceLimits h100 = card("H100", 900, 132, 227, 8);
constexpr DeviceLimits h100_with_old_code = card("H100", 900, 132, 227, 1);
constexpr DeviceLimits t4 = card("T4", 750, 40, 64, 1);

constexpr Index largest = std::numeric_limits<int>::max();
const std::vector<Index> sizes{1,   2,   5,    9,    16,   17,     33,        64,     65,
                               129, 300, 1024, 2049, 9000, 40'000, 3'000'000, largest};

template <class T>
class QrPlanning : public ::testing::Test {};
TYPED_TEST_SUITE(QrPlanning, Scalars);

TYPED_TEST(QrPlanning, EveryMeasuredStepIsOneThatItsCardAllows) {
  for (const DeviceLimits& device : {h100, h100_with_old_code, t4}) {
    const tuning::GeqrfTable table = tuning::geqrf_table(device, precision_of<TypeParam>);
    ASSERT_NE(table.steps, nullptr);
    for (std::size_t cell = 0; cell < table.steps->cells.size(); ++cell) {
      const auto [m, n, count] = table.steps->corner(cell);
      const qr::Planner<TypeParam> plan{device, table, count};
      const Step step = table.step(m, n, count);
      EXPECT_TRUE(step == Step{} || plan.allows(step, m, n)) << m << "x" << n;
    }
  }
}

TYPED_TEST(QrPlanning, EveryShapeGetsAnAllowedStepWhateverTheAdvice) {
  using enum Step::Path;
  for (const DeviceLimits& device : {h100, h100_with_old_code, t4}) {
    for (const Step advice : std::vector<Step>{{any},
                                               {on_chip},
                                               {on_chip, 16},
                                               {tall},
                                               {streamed},
                                               {gram},
                                               {blocked, 8},
                                               {blocked, 64},
                                               {blocked},
                                               {blocked, 200}}) {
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

}  // namespace
}  // namespace tephra::test
