// LU of one matrix, through the C interface.
#include <algorithm>
#include <numeric>
#include <thread>
#include <utility>

#include "magmablas/dense/lu_strip.hpp"
#include "src/dense/permutation.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/dense/sample.hpp"
#include "testing/unit/support/queue.hpp"

namespace tephra::test::dense_tests {
namespace {

template <class T>
class DenseLu : public ::testing::Test {};
TYPED_TEST_SUITE(DenseLu, Scalars);

struct Factored {
  Info info;
  std::vector<Info> pivots;
};

template <Scalar T>
Factored factor(Space where, Sample<T>& A) {
  Factored out{-77, std::vector<Info>(lesser(A.rows, A.cols), -77)};
  const auto getrf = where == Space::host ? MAGMA(getrf) : MAGMA(getrf_gpu);
  const Info status = getrf(A.rows, A.cols, A.place(where), A.ld, out.pivots.data(), &out.info);
  EXPECT_EQ(status, out.info);
  return out;
}

template <Scalar T>
void expect_factored(Space where, Sample<T>& A, Info info = 0) {
  SCOPED_TRACE(std::to_string(A.rows) + " by " + std::to_string(A.cols));
  const Factored found = factor(where, A);
  EXPECT_EQ(found.info, info);
  EXPECT_LE(testing::lu_residual(A.input(), A.result(), found.pivots.data()), bound<T>);
  EXPECT_LE(testing::largest_multiplier(A.result()), is_complex<T> ? 2 : 1);
}

TYPED_TEST(DenseLu, FactorsEveryShape) {
  on_every_route([](Space where) {
    for (const auto& [m, n] : {std::pair{0, 0},
                               {0, 3},
                               {3, 0},
                               {1, 1},
                               {8, 8},
                               {9, 9},
                               {35, 35},
                               {41, 17},
                               {17, 41},
                               {5, 30}}) {
      Sample<TypeParam> A(m, n);
      expect_factored(where, A);
    }
  });
}

TYPED_TEST(DenseLu, StripsOfManyBlocksFindLapacksPivots) {
  using T = TypeParam;
  const Setting width("MAGMA_BLOCK_SIZE", 80);
  for (const auto& [m, n] : {std::pair{513, 3}, {530, 90}, {4700, 4}, {70, 140}}) {
    Sample<T> A(m, n);
    A.edit()(m - 1, 0) = A.edit()(m / 2, 0) = T(-3);
    std::fill_n(&A.edit()(0, n / 2), m, 0);
    const auto by = [&](const char* route) {
      const Setting forced("MAGMA_ROUTE", route);
      const Factored found = factor(Space::device, A);
      EXPECT_LE(testing::lu_residual(A.input(), A.result(), found.pivots.data()), bound<T>);
      return std::pair(found.info, found.pivots);
    };
    EXPECT_EQ(by("gpu"), by("cpu")) << m << " by " << n;
  }
}

TYPED_TEST(DenseLu, TallerPanelsTakeNarrowerStrips) {
  const Setting route("MAGMA_ROUTE", "gpu");
  const TestQueue queue;
  for (const dense::StripShape shape : dense::strip_shapes<TypeParam>) {
    if (!std::is_same_v<TypeParam, float> && (shape.rows > 2 || backend().name() != "cuda")) {
      continue;  // One type is enough for the streamed panel, and for the emulator.
    }
    const int blocks = lesser(queue->limits().multiprocessors, shape.most_blocks);
    Sample<TypeParam> A(blocks * shape.height() + 1, shape.rows == 2 ? 18 : 2);
    expect_factored(Space::device, A);
  }
}

TYPED_TEST(DenseLu, ReportsTheFirstZeroPivotAndFinishes) {
  Sample<TypeParam> A(30, 30);
  for (const Index j : {12, 27}) {
    std::fill_n(&A.edit()(0, j), A.rows, 0);
  }
  on_every_route([&](Space where) { expect_factored(where, A, 13); });
}

TYPED_TEST(DenseLu, FactorsOutOfCore) {
  using T = TypeParam;
  for (const auto& [m, n] : {std::pair{70, 70}, {90, 50}, {35, 90}}) {
    Sample<T> A(m, n);
    std::fill_n(&A.edit()(0, 33), m, 0);
    constexpr int for_pivots = sizeof(Info);
    for (const Index columns : {3 + for_pivots, 27}) {
      short_of_memory<T>(m, columns, [&] { expect_factored(Space::host, A, 34); });
    }
  }
}

TYPED_TEST(DenseLu, FactorsRandomShapesInRandomWays) {
  with_random_settings<TypeParam>(40, [](Space where, int m, int n) {
    Sample<TypeParam> A(m, n);
    expect_factored(where, A);
  });
}

TYPED_TEST(DenseLu, SolvesWithEachTransposition) {
  using T = TypeParam;
  const Setting width("MAGMA_BLOCK_SIZE", 8);
  Sample<T> A(27, 27, MatrixKind::svd);
  Sample<T> B(27, 11);
  Factored lu = factor(Space::device, A);
  for (const auto& [op, trans] : {std::pair{Op::none, MagmaNoTrans},
                                  {Op::transpose, MagmaTrans},
                                  {Op::adjoint, MagmaConjTrans}}) {
    EXPECT_EQ(MAGMA(getrs_gpu)(trans, 27, 11, A.data(), A.ld, lu.pivots.data(),
                               B.place(Space::device), B.ld, &lu.info),
              0);
    EXPECT_LE(testing::solve_residual(op, A.input(), B.result(), B.input()), bound<T>);
  }
}

template <Scalar T>
Info solve(Space where, Sample<T>& A, Sample<T>& B) {
  std::vector<Info> pivots(A.rows);
  const auto gesv = where == Space::host ? MAGMA(gesv) : MAGMA(gesv_gpu);
  Info info = -77;
  gesv(A.rows, B.cols, A.place(where), A.ld, pivots.data(), B.place(where), B.ld, &info);
  return info;
}

TYPED_TEST(DenseLu, FactorsAndSolvesUnlessSingular) {
  using T = TypeParam;
  Sample<T> A(40, 40);
  Sample<T> ones(40, 40, MatrixKind::ones);
  Sample<T> B(40, 3);
  const auto check = [&](Space where) {
    EXPECT_EQ(solve(where, A, B), 0);
    EXPECT_LE(testing::solve_residual(Op::none, A.input(), B.result(), B.input()), bound<T>);
    EXPECT_EQ(solve(where, ones, B), 2);
    EXPECT_TRUE(B.unchanged());
  };
  on_every_route(check);
  short_of_memory<T>(40, 24, [&] { check(Space::host); });
}

TYPED_TEST(DenseLu, DoesWithoutInterchanges) {
  using T = TypeParam;
  Sample<T> A(21, 21, MatrixKind::poev);
  Sample<T> B(21, 2);
  on_every_route([&](Space where) {
    Info info = 0;
    if (where == Space::host) {
      MAGMA(gesv_nopiv_gpu)(21, 2, A.place(Space::device), A.ld, B.place(Space::device), B.ld,
                            &info);
    } else {
      MAGMA(getrf_nopiv_gpu)(21, 21, A.place(where), A.ld, &info);
      MAGMA(getrs_nopiv_gpu)(MagmaConjTrans, 21, 2, A.data(), A.ld, B.place(where), B.ld, &info);
    }
    EXPECT_EQ(info, 0);
    EXPECT_LE(testing::lu_residual(A.input(), A.result(), nullptr), bound<T>);
    EXPECT_LE(testing::solve_residual(Op::none, A.input(), B.result(), B.input()), bound<T>);
  });
}

TYPED_TEST(DenseLu, InvertsUnlessSingular) {
  using T = TypeParam;
  const Setting width("MAGMA_BLOCK_SIZE", 8);
  for (const int n : {0, 1, 8, 29}) {
    Sample<T> A(n, n, MatrixKind::svd);
    Factored lu = factor(Space::device, A);
    EXPECT_EQ(MAGMA(getri_gpu)(n, A.data(), A.ld, lu.pivots.data(), nullptr, 0, &lu.info), 0);
    EXPECT_LE(testing::inverse_residual(A.input(), A.result()), bound<T>);
  }
  Sample<T> factors(12, 12);
  factors.edit()(9, 9) = 0;
  std::vector<Info> pivots(12, 12);
  EXPECT_EQ(MAGMA(getri_gpu)(12, factors.place(Space::device), factors.ld, pivots.data(), nullptr,
                             0, nullptr),
            10);
  EXPECT_TRUE(factors.unchanged());
}

TEST(DenseLuCases, SubnormalPivotsAreDividedBy) {
  using T = float;
  Sample<T> singular(2, 2, MatrixKind::zero);
  singular.edit()(0, 0) = singular.edit()(0, 1) = 1e-40F;
  Sample<T> A(20, 20, MatrixKind::zero);
  Sample<T> B(20, 1, MatrixKind::zero);
  for (Index i = 0; i < 20; ++i) {
    A.edit()(i, i) = B.edit()(i, 0) = 1e-40F;
  }
  on_every_route([&](Space where) {
    EXPECT_EQ(factor(where, singular).info, 2);
    EXPECT_TRUE(testing::all_finite(singular.result()));
    EXPECT_EQ(solve(where, A, B), 0);
    testing::for_each(B.result(), [](T x, Index, Index) { EXPECT_NEAR(x, 1, 1e-6); });
  });
}

TYPED_TEST(DenseLu, DividesByPivotsThatHaveNoSquare) {
  using T = TypeParam;
  using Limits = std::numeric_limits<Real<T>>;
  for (const int exponent : {Limits::max_exponent / 2 + 4, Limits::min_exponent - 4}) {
    // Only the second pivot is extreme, and the row below it is half of its own.
    Sample<T> A(3, 3, MatrixKind::identity);
    A.edit()(1, 1) = T(std::ldexp(Real<T>(2), exponent));
    A.edit()(2, 1) = T(std::ldexp(Real<T>(1), exponent));
    on_every_route([&](Space where) {
      EXPECT_EQ(factor(where, A).info, 0);
      EXPECT_LE(std::sqrt(abs2(A.result()(2, 1) - T(0.5))), bound<T>) << exponent;
    });
  }
}

TEST(DenseLuCases, ANanOnTheDiagonalIsNotLost) {
  Sample<float> A(20, 20);
  A.edit()(10, 10) = std::numeric_limits<float>::quiet_NaN();
  on_every_route([&](Space where) {
    factor(where, A);
    EXPECT_FALSE(testing::all_finite(A.result()));
  });
}

TEST(DenseLuCases, NanStaysInTheFactorsAndOutOfThePivots) {
  Sample<float> A(20, 20);
  A.edit()(1, 0) = std::numeric_limits<float>::infinity();
  A.edit()(2, 0) = std::numeric_limits<float>::infinity();
  on_every_route([&](Space where) {
    const Factored lu = factor(where, A);
    EXPECT_FALSE(testing::all_finite(A.result()));
    for (int j = 0; j < 20; ++j) {
      EXPECT_TRUE(lu.pivots[j] > j && lu.pivots[j] <= 20);
    }
  });
}

TEST(DenseLuCases, InterchangesCrossRunsInBothDirections) {
  constexpr Info count = dense::Move::run + 40;
  constexpr Info rows = count + 30;
  const TestQueue queue;
  std::vector<Info> numbers(count);
  std::vector<Index> source(rows);
  std::iota(source.begin(), source.end(), 0);
  for (Info j = 0; j < count; ++j) {
    numbers[j] = j % 50 == 7 ? -5 : 1 + (j * j * 31 + 5) % rows;
    std::swap(source[j], source[numbers[j] > 0 ? numbers[j] - 1 : j]);
  }
  dense::Permutation P(*queue, count);
  P.set<Space::host>(*queue, numbers.data(), count, rows);
  for (const Side side : {Side::left, Side::right}) {
    const bool left = side == Side::left;
    Sample<double> A(left ? rows : 7, left ? 7 : rows);
    const Matrix<double> view{A.place(Space::device), A.rows, A.cols, A.ld};
    P.apply(*queue, side, view);
    testing::for_each(A.result(), [&](double a, Index i, Index j) {
      ASSERT_EQ(a, left ? A.input()(source[i], j) : A.input()(i, source[j]));
    });
    P.undo(*queue, side, view);
    EXPECT_TRUE(A.unchanged());
  }
}

TEST(DenseLuCases, ThreadsGetTheSameBits) {
  const Setting width("MAGMA_BLOCK_SIZE", 8);
  const Setting route("MAGMA_ROUTE", "hybrid");
  Sample<double> samples[] = {{33, 33}, {33, 33}, {33, 33}};
  std::vector<std::jthread> threads;
  for (Sample<double>& A : samples) {
    threads.emplace_back([&] { factor(Space::host, A); });
  }
  threads.clear();
  for (Sample<double>& A : samples) {
    const HostMatrix<const double> first = samples[0].result();
    testing::for_each(A.result(), [&](double a, Index i, Index j) { ASSERT_EQ(a, first(i, j)); });
  }
}

TEST(DenseLuCases, NoMemoryLeavesTheInput) {
  const Setting route("MAGMA_ROUTE", "gpu");
  Sample<double> A(20, 20);
  Sample<double> B(20, 2);
  const ScratchLimit limit(8);
  for (const Space where : {Space::host, Space::device}) {
    EXPECT_EQ(solve(where, A, B), MAGMA_ERR_DEVICE_ALLOC);
    EXPECT_TRUE(A.unchanged() && B.unchanged());
  }
}

TEST(DenseLuCases, WithNoRoomAndNoRouteForcedTheCpuTakesOver) {
  Sample<float> A(520, 520, MatrixKind::identity);
  const ScratchLimit limit(8);
  EXPECT_EQ(factor(Space::host, A).pivots.back(), 520);
}

TEST(DenseLuCases, NativeAndMultipleGpuFormsAgree) {
  const Setting route("MAGMA_ROUTE", "cpu");
  Sample<double> A(19, 13);
  std::vector<Info> pivots(13);
  const std::vector<Info> expected = factor(Space::host, A).pivots;
  EXPECT_EQ(magma_dgetrf_m(5, 19, 13, A.place(Space::host), A.ld, pivots.data(), nullptr), 0);
  EXPECT_EQ(std::exchange(pivots, std::vector<Info>(13)), expected);
  EXPECT_EQ(magma_dgetrf_native(19, 13, A.place(Space::device), A.ld, pivots.data(), nullptr), 0);
  EXPECT_EQ(pivots, expected);
}

// The host's pages are not touched, and so not made, between the columns.
TEST(DenseLuCases, EachFactorizationReachesPast32Bits) {
  constexpr Info n = 36;
  constexpr Info far = 1 << 26;
  std::optional<Buffer<float>> memory;
  try {
    memory.emplace(Index{far} * (n - 1) + n);
  } catch (const Error&) {
    GTEST_SKIP() << "needs 10 GB";
  }
  const TestQueue queue;
  const Sample<float> A(n, n, MatrixKind::poev);
  float* const dA = memory->data();
  std::vector<Info> pivots(n);
  std::vector<float> tau(n);
  const std::function<Info(Info)> factorizations[] = {
      [&](Info ld) { return magma_sgetrf_gpu(n, n, dA, ld, pivots.data(), nullptr); },
      [&](Info ld) { return magma_spotrf_gpu(MagmaUpper, n, dA, ld, nullptr); },
      [&](Info ld) { return magma_sgeqrf2_gpu(n, n, dA, ld, tau.data(), nullptr); },
      [&](Info ld) { return magma_ssytrf_gpu(MagmaLower, n, dA, ld, pivots.data(), nullptr); }};
  for (const auto& factorization : factorizations) {
    const auto factors = [&](Info ld) {
      testing::Dense<float> result(n, n);
      magma_ssetmatrix(n, n, A.input().data, A.ld, dA, ld, queue);
      EXPECT_EQ(factorization(ld), 0);
      magma_sgetmatrix(n, n, dA, ld, result.view().data, n, queue);
      return result;
    };
    on_every_route([&](Space /*where*/) {
      testing::Dense<float> packed = factors(n);
      testing::for_each(factors(far).view(),
                        [&](float a, Index i, Index j) { ASSERT_NEAR(a, packed(i, j), 1e-4); });
    });
  }
}

TEST(DenseLuCases, BadArgumentsAreNamed) {
  double a[4] = {1, 2, 3, 4};
  Info ipiv[2] = {1, 2};
  Info info = 0;
  EXPECT_COMPLAINT(magma_dgetrf(-1, 2, a, 2, ipiv, &info), "magma_dgetrf:1");
  EXPECT_COMPLAINT(magma_dgetrf_gpu(2, 2, nullptr, 2, ipiv, &info), "magma_dgetrf_gpu:3");
  EXPECT_COMPLAINT(magma_dgetrf_m(1, 2, 2, a, 1, ipiv, &info), "magma_dgetrf_m:5");
  EXPECT_COMPLAINT(magma_dgetrf(2, 2, a, 2, nullptr, &info), "magma_dgetrf:5");
  EXPECT_COMPLAINT(magma_dgesv(2, -1, a, 2, ipiv, a, 2, &info), "magma_dgesv:2");
  EXPECT_COMPLAINT(magma_dgetri_gpu(2, a, 2, ipiv, a, -1, &info), "magma_dgetri_gpu:6");
  EXPECT_COMPLAINT(magma_dgetrs_gpu(MagmaTrans, 2, 1, a, 2, ipiv, a, 1, &info),
                   "magma_dgetrs_gpu:8");
  EXPECT_EQ(info, -8);

  const Setting route("MAGMA_ROUTE", "tpu");
  const std::string said = error_output([&] { magma_dgetrf(2, 2, a, 2, ipiv, &info); });
  EXPECT_NE(said.find("MAGMA_ROUTE is 'tpu'"), std::string::npos);
  EXPECT_EQ(info, MAGMA_ERR_ILLEGAL_VALUE);
  EXPECT_EQ(a[1], 2);
}

}  // namespace
}  // namespace tephra::test::dense_tests
