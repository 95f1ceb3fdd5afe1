// No table causes a wrong result, or a launch that the card refuses.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "control/runtime/backend.hpp"
#include "control/tuning/selection.hpp"
#include "testing/unit/tuning/random_table.hpp"
#include "tools/magma_tune/workload.hpp"

namespace tephra::test {
namespace {

using tuner::Problem;
using tuner::Workload;
using tuning::Routine;

class AnyTable : public ::testing::TestWithParam<std::string_view> {
 protected:
  static constexpr Index prime = 100'003;
  static constexpr std::array precisions{Precision::s, Precision::d, Precision::c, Precision::z};

  const Routine routine = static_cast<Routine>(
      std::ranges::find(tuning::routine_names, GetParam()) - tuning::routine_names.begin());
  const tuner::Traits traits = tuner::traits_of(routine);
  Queue queue{backend().current_device()};
  tuner::Bench bench{queue, Index{1} << 24, prime};
};

TEST_P(AnyTable, GivesRightResults) {
  const bool on_gpu = backend().name() == "cuda";
  const Index on_cpu = traits.effort > 1 ? 40 : traits.batched() ? 150 : 80;
  const Index most = on_gpu ? 3 * on_cpu : on_cpu;
  const int trials = (traits.batched() && traits.effort == 1 ? 32 : 8) * (on_gpu ? 10 : 1);
  static std::mt19937 random(1);  // --gtest_repeat goes on to other tables.
  const auto size = [&] { return 1 + static_cast<Index>(random() % (most >> random() % 3)); };
  for (int trial = 0; trial < trials; ++trial) {
    const tuning::Table table = random_table(random);
    const tuning::UsingTable in_use(table);
    const Index n = size();
    const Problem problem{routine,
                          precisions.at(trial % 4),
                          {traits.square() ? n : size(), n, traits.batched() ? 1 + trial % 3 : 1}};
    SCOPED_TRACE(problem.name() + ", " +
                 std::string(table.choice(routine, problem.precision, problem.shape).word()));
    const auto workload = Workload::make(bench, problem);
    workload->run();
    EXPECT_TRUE(workload->is_right());
  }
}

TEST_P(AnyTable, TheTunersCheckSeesOneWrongNumber) {
  for (const Precision precision : precisions) {
    const auto workload = Workload::make(bench, {routine, precision, {12, 12}});
    workload->run();
    ASSERT_TRUE(workload->is_right());
    tuner::with_scalar(precision, [&]<Scalar T>(T) { bench.fill<Real<T>>(1); });
    EXPECT_FALSE(workload->is_right());
  }
}

INSTANTIATE_TEST_SUITE_P(Tuning, AnyTable, ::testing::ValuesIn(tuning::routine_names),
                         [](const auto& named) { return std::string(named.param); });

}  // namespace
}  // namespace tephra::test
