#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numeric>
#include <string>
#include <tuple>
#include <vector>

#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/cholesky/problem.hpp"
#include "testing/unit/support/buffer.hpp"
#include "testing/unit/support/queue.hpp"
#include "testing/unit/support/scratch_limit.hpp"

namespace tephra::test::cholesky {
namespace {

using tuning::PotrfPlan;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// One block for the whole matrix in either kind of step, and the blocked algorithm at its least.
constexpr PotrfPlan whole{.in_registers = false, .width = 256, .warps = 2};
constexpr PotrfPlan in_narrow_steps{.in_registers = false, .warps = 1, .narrow = true};
constexpr PotrfPlan on_chip{.in_registers = false, .width = 64, .warps = 3, .on_chip = true};
constexpr PotrfPlan blocked{.in_registers = false, .width = 32, .solve_warps = 1, .streams = 2};

bool on_gpu() {
  return backend().name() == "cuda";
}

class Cholesky : public ::testing::TestWithParam<std::tuple<Precision, Uplo>> {
 protected:
  static Recipe varied(std::vector<Info> orders) {
    return {std::get<0>(GetParam()), std::get<1>(GetParam()), std::move(orders)};
  }

  static Recipe fixed(Info n, int count, Info nrhs = 0) {
    Recipe recipe = varied(std::vector<Info>(count, n));
    recipe.nrhs = nrhs;
    return recipe;
  }

  static bool single() {
    return std::get<0>(GetParam()) == Precision::s || std::get<0>(GetParam()) == Precision::c;
  }

  /// The fault, if any, that an entry point leaves.
  std::string after(magma_int_t (Problem::*routine)(magma_queue_t), const Recipe& recipe) {
    const auto problem = Problem::make(recipe);
    return (*problem.*routine)(queue) == 0 ? problem->fault() : "it was refused";
  }

  std::string after(const PotrfPlan& plan, const Recipe& recipe) {
    const auto problem = Problem::make(recipe);
    problem->potrf(plan, queue);
    return problem->fault();
  }

  /// Through the registers, if the order allows, and through each form of the panel kernel.
  void expect_right_on_every_path(const Recipe& recipe) {
    EXPECT_EQ(after(PotrfPlan{}, recipe), "");
    EXPECT_EQ(after(whole, recipe), "");
    EXPECT_EQ(after(in_narrow_steps, recipe), "");
    EXPECT_EQ(after(on_chip, recipe), "");
    EXPECT_EQ(after(blocked, recipe), "");
  }

  TestQueue queue;
};

INSTANTIATE_TEST_SUITE_P(, Cholesky,
                         ::testing::Combine(::testing::Values(Precision::s, Precision::d,
                                                              Precision::c, Precision::z),
                                            ::testing::Values(Uplo::lower, Uplo::upper)),
                         [](const auto& test) {
                           return std::string(1, static_cast<char>(std::get<0>(test.param))) +
                                  static_cast<char>(std::get<1>(test.param));
                         });

TEST_P(Cholesky, FactorsEveryOrderUpTo66) {
  for (Info n = 0; n <= 66; ++n) {
    EXPECT_EQ(after(&Problem::potrf, fixed(n, n <= 16 ? 19 : 3)), "");
    EXPECT_EQ(after(whole, fixed(n, 1)), "");
    EXPECT_EQ(after(on_chip, fixed(n, 1)), "");
  }
}

TEST_P(Cholesky, FactorsLargerOrders) {
  for (const Info n : on_gpu() ? std::vector{96, 127, 200, 256, 300, 641} : std::vector{129}) {
    Recipe recipe = fixed(n, on_gpu() ? 5 : 1);
    recipe.padding = n % 2;
    EXPECT_EQ(after(&Problem::potrf, recipe), "");
  }
}

TEST_P(Cholesky, TakesAnyNumberOfWarps) {
  for (const int warps : {1, 3, 8}) {
    PotrfPlan plan{.width = 256, .warps = warps, .solve_warps = warps, .narrow = warps == 3};
    EXPECT_EQ(after(plan, fixed(101, 2)), "") << warps;
    plan.width = 64;
    plan.streams = warps == 3 ? 1 : 4;
    plan.mixed = 80;
    EXPECT_EQ(after(plan, varied({135, 64, 0, 70, 5, 97, 120})), "") << warps;
  }
}

TEST_P(Cholesky, SharesABlockOnChipAmongMatricesOfDifferentOrders) {
  for (const int warps : {1, 4, 7, 8}) {
    const PotrfPlan plan{.warps = warps, .on_chip = true};
    EXPECT_EQ(after(plan, fixed(73, 2)), "") << warps;
    Recipe recipe = varied({9, 100, 0, 41, 5, 64, 17, 1, 33, 58, 24, 8, 16});
    recipe.plants = {{3, 32, 32, -1}};
    EXPECT_EQ(after(plan, recipe), "") << warps;
  }
}

TEST_P(Cholesky, FactorsMatricesOfDifferentOrders) {
  for (const Info largest : {0, 4, 13, 32, 45}) {
    std::vector<Info> orders(largest + 1);
    std::iota(orders.begin(), orders.end(), 0);
    Recipe recipe = varied(orders);
    recipe.padding = 0;
    EXPECT_EQ(after(&Problem::potrf_vbatched, recipe), "");
  }
  Recipe recipe = varied({7, 0, 100, 33, 1, 65});
  recipe.plants = {{3, 32, 32, -1}};
  const auto problem = Problem::make(recipe);
  EXPECT_EQ(problem->potrf_nocheck(300, queue), 0);
  EXPECT_EQ(problem->fault(), "");
}

TEST_P(Cholesky, FactorsEachOfManyMixedMatricesOnce) {
  // Three samples of unequal length are ranked, each with many ties.
  std::vector<Info> orders(530);
  for (Info b = 0; b < std::ssize(orders); ++b) {
    orders[b] = b % 100 == 29 ? 33 + b / 100 : b % 3;
  }
  EXPECT_EQ(after(&Problem::potrf_vbatched, varied(orders)), "");
}

TEST_P(Cholesky, ReportsTheFirstBadPivotAndSparesTheOtherMatrices) {
  for (const Info n : {2, 7, 24, 70}) {
    Recipe recipe = fixed(n, 7);
    recipe.plants = {{0, 0, 0, not_a_number},     {0, 1, 0, not_a_number},
                     {0, 1, 1, not_a_number},     {2, n - 1, n - 1, 0},
                     {3, n / 2, n / 2, -1},       {3, n - 1, n - 1, -1},
                     {4, n - 1, 0, not_a_number}, {6, n / 2, n / 2, -infinity}};
    expect_right_on_every_path(recipe);
  }
}

TEST_P(Cholesky, RefusesAMatrixOfOnes) {
  Recipe recipe = fixed(3, 2);
  recipe.cond = 0;
  expect_right_on_every_path(recipe);
}

TEST_P(Cholesky, AcceptsSubnormalAndInfinitePivots) {
  const double subnormal = single() ? 1e-44 : 1e-322;
  for (const Info n : {5, 40}) {
    Recipe recipe = fixed(n, 2);
    recipe.plants = {{0, 1, 1, subnormal}, {1, 2, 2, infinity}};
    expect_right_on_every_path(recipe);
  }
}

TEST_P(Cholesky, IsAccurateAtAnyScaleAndCondition) {
  for (const Info n : {9, 50}) {
    for (const int sign : {-1, 1}) {
      Recipe recipe = fixed(n, 1);
      recipe.exponent = sign * (single() ? 122 : 1018);
      expect_right_on_every_path(recipe);
    }
    Recipe recipe = fixed(n, 1, 2);
    recipe.cond = single() ? 1e5 : 1e13;
    EXPECT_EQ(after(&Problem::posv, recipe), "");
  }
}

TEST_P(Cholesky, SolvesForAnyNumberOfRightHandSides) {
  for (const auto& [n, nrhs] : {std::pair{0, 2}, {5, 0}, {1, 1}, {3, 4096}, {20, 3}, {70, 9}}) {
    const auto problem = Problem::make(fixed(n, 2, nrhs));
    EXPECT_EQ(problem->potrf(queue), 0);
    EXPECT_EQ(problem->potrs(queue), 0);
    EXPECT_EQ(problem->fault(), "") << nrhs;
    EXPECT_EQ(after(&Problem::posv, fixed(n, 2, nrhs)), "") << nrhs;
  }
}

TEST_P(Cholesky, LeavesTheRightHandSidesOfAFailedMatrixAlone) {
  for (const Info n : {4, 70}) {
    Recipe recipe = fixed(n, 4, 3);
    recipe.plants = {{0, 0, 0, not_a_number}, {2, n - 1, n - 1, -1}};
    recipe.arrays = n == 4 ? Memory::pinned : Memory::device;
    EXPECT_EQ(after(&Problem::posv, recipe), "");
  }
}

TEST_P(Cholesky, GivesCopiesTheSameBits) {
  const auto expect_same = [&](Info n, int count) {
    Recipe recipe = fixed(n, count, 1);
    recipe.copies = true;
    recipe.padding = 0;
    EXPECT_EQ(after(&Problem::posv, recipe), "");
  };
  expect_same(6, on_gpu() ? 100'000 : 70);
  expect_same(70, on_gpu() ? 2000 : 3);
  expect_same(on_gpu() ? 300 : 1, 20);
}

TEST(CholeskyLimits, NoCountIsTooLarge) {
  const TestQueue queue;
  const auto problem =
      Problem::make({.orders = std::vector<Info>(on_gpu() ? 1'000'000 : 65'536, on_gpu() ? 6 : 2),
                     .copies = true});
  EXPECT_EQ(problem->potrf(queue), 0);
  EXPECT_EQ(problem->fault(), "");
}

TEST(CholeskyLimits, OffsetsHaveSixtyFourBits) {
  constexpr magma_int_t ld = 1 << 27;
  const TestQueue queue;
  if (!on_gpu() || backend().memory_usage().free < 42 * sizeof(float) * ld) {
    GTEST_SKIP() << "needs a GPU with 23 GB free";
  }
  const Buffer<float> A(Index{40} * ld);
  const Buffer<float*> array(A.pointers(1, 0));
  const Buffer<magma_int_t> info(1);
  // min(i, j) + 1 has a factor of ones.
  for (const magma_uplo_t uplo : {MagmaLower, MagmaUpper}) {
    for (const int n : {24, 40}) {
      std::vector<float> values(Index{n} * n);
      for (int x = 0; x < n * n; ++x) {
        values[x] = static_cast<float>(std::min(x % n, x / n) + 1);
      }
      magma_ssetmatrix(n, n, values.data(), n, A.data(), ld, queue);
      EXPECT_EQ(magma_spotrf_batched(uplo, n, array.data(), ld, info.data(), 1, queue), 0);
      magma_sgetmatrix(n, n, A.data(), ld, values.data(), n, queue);
      EXPECT_EQ(values.back(), 1);
      EXPECT_EQ(info.download().front(), 0);
    }
  }
}

TEST(CholeskyLimits, AFailedAllocationChangesNothing) {
  const TestQueue queue;
  const auto problem = Problem::make({.orders = {4, 4}, .nrhs = 1});
  const ScratchLimit none(0);
  EXPECT_EQ(problem->posv(queue), MAGMA_ERR_DEVICE_ALLOC);
  EXPECT_TRUE(problem->untouched());
}

/// Expects `call(position)`, which spoils the argument there, to return and report that position.
template <class Call>
void expect_refusals(const std::string& routine, const std::vector<int>& positions, Call call) {
  for (const int position : positions) {
    magma_int_t status = 0;
    EXPECT_COMPLAINT(status = call(position), routine + ':' + std::to_string(position));
    EXPECT_EQ(status, -position);
  }
}

TEST(CholeskyArguments, AreRefusedByPosition) {
  const TestQueue test_queue;
  magma_queue_t queue = test_queue;
  const std::vector<double> input{4, 2, 2, 5};
  const Buffer<double> matrix(input);
  const Buffer<double*> array(matrix.pointers(1, 0));
  const Buffer<magma_int_t> numbers(std::vector<magma_int_t>{77, 2, 1, -1});
  double** const A = array.data();
  magma_int_t* const info = numbers.data();
  const auto uplo = [](int p) { return p == 1 ? MagmaFull : MagmaLower; };

  expect_refusals("magma_dpotrf_batched", {1, 2, 3, 4, 5, 6, 7}, [&](int p) {
    return magma_dpotrf_batched(uplo(p), p == 2 ? -1 : 2, p == 3 ? nullptr : A, p == 4 ? 1 : 2,
                                p == 5 ? nullptr : info, p == 6 ? -1 : 1, p == 7 ? nullptr : queue);
  });
  expect_refusals("magma_dpotrs_batched", {1, 2, 3, 4, 5, 6, 7, 8}, [&](int p) {
    return magma_dpotrs_batched(uplo(p), p == 2 ? -1 : 2, p == 3 ? -1 : 1, p == 4 ? nullptr : A,
                                p == 5 ? 1 : 2, p == 6 ? nullptr : A, p == 7 ? 1 : 2,
                                p == 8 ? -1 : 1, queue);
  });
  expect_refusals("magma_dposv_batched", {1, 2, 3, 4, 5, 6, 7, 8, 9}, [&](int p) {
    return magma_dposv_batched(uplo(p), p == 2 ? -1 : 2, p == 3 ? -1 : 1, p == 4 ? nullptr : A,
                               p == 5 ? 1 : 2, p == 6 ? nullptr : A, p == 7 ? 1 : 2,
                               p == 8 ? nullptr : info, p == 9 ? -1 : 1, queue);
  });
  expect_refusals("magma_dpotrf_vbatched", {1, 2, 3, 4, 5, 6}, [&](int p) {
    return magma_dpotrf_vbatched(uplo(p), numbers.data() + (p == 2 ? 3 : 1), p == 3 ? nullptr : A,
                                 numbers.data() + (p == 4 ? 2 : 1), p == 5 ? nullptr : info,
                                 p == 6 ? -1 : 1, queue);
  });
  expect_refusals("magma_dpotrf_vbatched_max_nocheck", {1, 7}, [&](int p) {
    return magma_dpotrf_vbatched_max_nocheck(uplo(p), numbers.data() + 1, A, numbers.data() + 1,
                                             info, 1, p == 7 ? -1 : 2, queue);
  });
  EXPECT_EQ(matrix.download(), input);
  EXPECT_EQ(numbers.download().front(), 77);

  EXPECT_EQ(magma_dpotrf_batched(MagmaUpper, 2, nullptr, 2, nullptr, 0, queue), 0);
  EXPECT_EQ(magma_dposv_batched(MagmaUpper, 2, 1, nullptr, 2, nullptr, 2, nullptr, 0, queue), 0);
  EXPECT_EQ(magma_dpotrf_vbatched(MagmaUpper, nullptr, nullptr, nullptr, nullptr, 0, queue), 0);
}

}  // namespace
}  // namespace tephra::test::cholesky
