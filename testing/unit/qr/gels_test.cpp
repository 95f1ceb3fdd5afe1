// Least squares and least norm, against LAPACK.
#include "src/qr/gels.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "control/runtime/workspace.hpp"
#include "src/common/workspace_limit.hpp"
#include "testing/frame/dense.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/unit/qr/matrices.hpp"
#include "testing/unit/qr/routes.hpp"

namespace tephra::test::qr_tests {
namespace {

using testing::for_each;

template <Scalar T>
Matrices<T> well_conditioned(Index m, Index n, Index count) {
  Matrices<T> A(m, n, count);
  for (Index b = 0; b < count; ++b) {
    for (Index j = 0; j < lesser(m, n); ++j) {
      A[b](j, j) += T(2 + static_cast<Real<T>>(lesser(m, n)) / 4);
    }
  }
  return A;
}

/// Matrix 1 has a zero column or row, and matrix 2 is zero.
template <Scalar T>
void check_gels(Op op, Index m, Index n, Index nrhs, std::optional<std::size_t> limit = {}) {
  SCOPED_TRACE(::testing::Message()
               << static_cast<char>(op) << " " << m << "x" << n << ", " << nrhs);
  constexpr Index count = 4;
  const Index k = lesser(m, n);
  Matrices<T> A = well_conditioned<T>(m, n, count);
  Matrices<T> B(greater(m, n), nrhs, count);
  for_each(A[1], [&](T& a, Index i, Index j) { a = (m >= n ? j : i) == k / 2 ? T(0) : a; });
  for_each(A[2], [](T& a, Index /*i*/, Index /*j*/) { a = T(0); });
  Queue queue(backend().current_device());
  const OnDevice<T> factors(A);
  const OnDevice<T> solutions(B);
  const Buffer<Info> info(std::vector<Info>(count, -77));
  qr::gels(queue, op, factors.batch(), solutions.batch(), info.data(), limit);

  std::vector<Info> expected(count);
  Matrices<T> scrap = B;
  for (Index b = 0; b < count; ++b) {
    const bool deficient = b == 1 && k > 1 && nrhs > 0;
    expected[b] = testing::lapack::gels(op, A[b], deficient ? scrap[b] : B[b]);
    ASSERT_EQ(expected[b], deficient ? k / 2 + 1 : 0);
  }
  EXPECT_EQ(info.download(), expected);
  factors.expect_near(A);
  solutions.expect_near(B);
}

/// Multiplies by 2^e, in two steps since that may be out of range.
template <Scalar T>
void shift(T& x, int e) {
  x = x * std::ldexp(Real<T>(1), e / 2) * std::ldexp(Real<T>(1), e - e / 2);
}

/// Solves with A and B times 2^of_a and 2^of_b. Their elements are short enough to stay exact.
template <Scalar T>
void check_shifted(Op op, Index m, Index n, int of_a, int of_b) {
  SCOPED_TRACE(::testing::Message() << static_cast<char>(op) << " " << m << "x" << n << ", 2^"
                                    << of_a << ", 2^" << of_b);
  Matrices<T> A(m, n, 2);
  Matrices<T> B(greater(m, n), 2, 2);
  for (Index b = 0; b < 2; ++b) {
    for_each(A[b],
             [](T& a, Index i, Index j) { a = T(Real<T>(i == j ? 7 : (i + 2 * j) % 3 - 1)); });
    for_each(B[b], [](T& a, Index i, Index j) { a = T(Real<T>(7 - (i + j) % 2)); });
  }
  Matrices<T> extreme_a = A;
  Matrices<T> extreme_b = B;
  for_each(extreme_a[0], [&](T& a, Index /*i*/, Index /*j*/) { shift(a, of_a); });
  for_each(extreme_b[0], [&](T& a, Index /*i*/, Index /*j*/) { shift(a, of_b); });
  Queue queue(backend().current_device());
  const OnDevice<T> factors(extreme_a);
  const OnDevice<T> solutions(extreme_b);
  const Buffer<Info> info(std::vector<Info>(2, -77));
  qr::gels(queue, op, factors.batch(), solutions.batch(), info.data());
  EXPECT_EQ(info.download(), std::vector<Info>(2, 0));

  extreme_b.elements = solutions.download();
  const Index length = op == Op::none ? n : m;
  for (Index b = 0; b < 2; ++b) {
    ASSERT_EQ(testing::lapack::gels(op, A[b], B[b]), 0);
    for_each(extreme_b[b].sub(0, 0, length, 2), [&](T x, Index i, Index j) {
      shift(x, b == 0 ? of_a - of_b : 0);
      EXPECT_LE(std::sqrt(abs2(x - B[b](i, j))), 100 * std::numeric_limits<Real<T>>::epsilon());
    });
  }
}

template <class T>
class QrGels : public ::testing::Test {};
TYPED_TEST_SUITE(QrGels, Scalars);

TYPED_TEST(QrGels, LeastSquaresAndLeastNorm) {
  const std::vector<std::array<Index, 3>> shapes{{1, 1, 1},   {7, 3, 2},    {3, 7, 2},
                                                 {12, 12, 5}, {140, 35, 1}, {20, 70, 18},
                                                 {0, 4, 2},   {4, 0, 2},    {4, 3, 0}};
  for (const Op op : {Op::none, Op::adjoint}) {
    for (const auto& [m, n, nrhs] : shapes) {
      check_gels<TypeParam>(op, m, n, nrhs);
    }
  }
}

TYPED_TEST(QrGels, WideMatricesInPanelsOfRows) {
  for (const Op op : {Op::none, Op::adjoint}) {
    check_gels<TypeParam>(op, 19, 60, 3, 19 * 60 * sizeof(TypeParam));
  }
}

TYPED_TEST(QrGels, WideMatricesWithNoRoomForARow) {
  for (const Op op : {Op::none, Op::adjoint}) {
    check_gels<TypeParam>(op, 3, 7, 2, 0);
    check_gels<TypeParam>(op, 4, 600, 1, 0);
  }
}

// Unscaled, the first overflows in a norm and the second loses its digits among the subnormals.
TYPED_TEST(QrGels, RescalesExtremeInput) {
  using Limits = std::numeric_limits<Real<TypeParam>>;
  constexpr int huge = Limits::max_exponent - 3;
  constexpr int tiny = Limits::min_exponent - Limits::digits + 2;
  for (const Op op : {Op::none, Op::adjoint}) {
    for (const auto& [of_a, of_b] :
         {std::pair{huge, huge}, {tiny, tiny}, {9, huge}, {tiny, tiny + 99}}) {
      check_shifted<TypeParam>(op, 30, 4, of_a, of_b);
      check_shifted<TypeParam>(op, 4, 30, of_a, of_b);
    }
  }
}

/// Solves one wide system, where an allocation past the bound would fail.
void check_within_bound(Index m, Index n) {
  const std::size_t bound = workspace_limit<double>(m, n, 1);
  // Row i has ones in every m-th column from i, so the least solution spreads b(i) over those.
  std::vector<double> elements(m * n);
  std::vector<double> sides(n);
  for (Index j = 0; j < n; ++j) {
    elements[j * m + j % m] = 1;
    sides[j % m] += static_cast<double>(j % m);
  }
  const Buffer<double> A(elements);
  const Buffer<double> B(sides);
  const Buffer<Info> info(std::vector<Info>{-77});
  Queue queue(backend().current_device());
  const std::size_t before = Scratch::set_limit(bound);
  EXPECT_NO_THROW(qr::gels(queue, Op::none, Batch<double>::packed(A.data(), m, n, 1),
                           Batch<double>::packed(B.data(), n, 1, 1), info.data()));
  Scratch::set_limit(before);
  EXPECT_EQ(info.download()[0], 0);
  sides = B.download();
  for (const Index j : {Index{0}, Index{5}, n / 2 + 3, n - 1}) {
    EXPECT_NEAR(sides[j], static_cast<double>(j % m), 1e-8);
  }
}

TEST(QrGelsWorkspace, OneLargeWideMatrixStaysWithinTheBound) {
  if (backend().name() == "emulator") {
    GTEST_SKIP() << "too slow on the emulator";
  }
  constexpr Index n = 1'400'000;
  ASSERT_LT(workspace_limit<double>(8, n, 1), 8 * n * sizeof(double));
  check_within_bound(8, n);
}

TEST(QrGelsWorkspace, ARowLargerThanTheBoundStaysWithinIt) {
  if (backend().name() == "emulator") {
    GTEST_SKIP() << "too slow on the emulator";
  }
  constexpr Index n = 16'100'000;
  ASSERT_LT(workspace_limit<double>(2, n, 1), n * sizeof(double));
  check_within_bound(2, n);
}

}  // namespace
}  // namespace tephra::test::qr_tests
