// Inputs that have broken other libraries, through every kernel variant.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <vector>

#include "magmablas/qr/gram_panel.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/unit/qr/routes.hpp"
#include "testing/unit/qr/trial.hpp"

namespace tephra::test {
namespace {

template <Scalar T>
using Limits = std::numeric_limits<Real<T>>;

/// A(i, j) = change(i, j, A(i, j)).
template <Scalar T, class Change>
void transform(HostMatrix<T> A, Change change) {
  for (Index j = 0; j < A.cols; ++j) {
    for (Index i = 0; i < A.rows; ++i) {
      A(i, j) = change(i, j, A(i, j));
    }
  }
}

template <Scalar T>
T scaled(T x, int exponent) {
  return x * std::ldexp(Real<T>(1), exponent);
}

/// Factors one matrix for each case along every route, and lets `check` look at the trial.
template <Scalar T, class Check>
void on_every_route(Index cases, const typename Trial<T>::Edit& edit, Check check) {
  for (const auto& [name, table, m, n] : all_routes<T>()) {
    SCOPED_TRACE(name);
    check(Trial<T>({m, n, cases}, table.get(), edit));
  }
}

template <class T>
class QrHardInputs : public ::testing::Test {};
TYPED_TEST_SUITE(QrHardInputs, Scalars);

TYPED_TEST(QrHardInputs, AnyScale) {
  using T = TypeParam;
  // The ends of the range, where squares leave it, and both sides of the kernels' own thresholds.
  const int top = Limits<T>::max_exponent;
  const int threshold = sizeof(Real<T>) == 4 ? 40 : 400;
  const std::vector exponents{-top + 6,      -top / 2 - 9, -threshold - 1, -threshold + 2,
                              threshold - 2, top / 2 + 1,  top - 9};
  on_every_route<T>(
      std::ssize(exponents),
      [&](Index b, HostMatrix<T> A) {
        transform(A, [&](Index, Index, T x) { return scaled(x, exponents[b]); });
      },
      [](const Trial<T>& trial) { trial.expect_right(); });
}

TYPED_TEST(QrHardInputs, SubnormalMatrices) {
  using T = TypeParam;
  const int exponent = Limits<T>::min_exponent - 10;
  on_every_route<T>(
      1,
      [&](Index, HostMatrix<T> A) {
        transform(A, [&](Index, Index, T x) { return scaled(x, exponent); });
      },
      [](const Trial<T>& trial) { trial.expect_accurate(0); });
}

TYPED_TEST(QrHardInputs, ColumnsOfVeryDifferentScales) {
  using T = TypeParam;
  // A moderate column whose product with an extreme one leaves the range, though its own square
  // does not; then opposite extremes.
  const int extreme = Limits<T>::max_exponent - 12;
  const int moderate = Limits<T>::max_exponent / 4;
  const std::vector<std::pair<int, int>> exponents{
      {moderate, extreme}, {-moderate, -extreme}, {extreme, -extreme}, {-extreme, extreme}};
  on_every_route<T>(
      std::ssize(exponents),
      [&](Index b, HostMatrix<T> A) {
        const auto [even, odd] = exponents[b];
        transform(A, [=](Index, Index j, T x) { return scaled(x, j % 2 == 0 ? even : odd); });
      },
      [](const Trial<T>& trial) { trial.expect_right(); });
}

TYPED_TEST(QrHardInputs, APivotThatDwarfsItsColumn) {
  using T = TypeParam;
  const int far = Limits<T>::max_exponent - 12;
  const std::vector<std::pair<int, int>> exponents{{0, -far}, {far, 0}, {far, -far}, {-far, 0}};
  on_every_route<T>(
      std::ssize(exponents),
      [&](Index b, HostMatrix<T> A) {
        const auto [pivot, rest] = exponents[b];
        transform(A, [=](Index i, Index j, T x) {
          return j == 0 ? scaled(x, i == 0 ? pivot : rest) : x;
        });
      },
      [](const Trial<T>& trial) { trial.expect_right(); });
}

TYPED_TEST(QrHardInputs, AZeroColumnHasNoReflector) {
  using T = TypeParam;
  const auto zeroed = [](Index b, Index n) { return b * (n - 1) / 2; };
  on_every_route<T>(
      3,
      [&](Index b, HostMatrix<T> A) {
        transform(A, [&](Index, Index j, T x) { return j == zeroed(b, A.cols) ? T(0) : x; });
      },
      [&](const Trial<T>& trial) {
        trial.expect_right();
        for (Index b = 0; b < 3; ++b) {
          EXPECT_TRUE(trial.tau(b)[zeroed(b, trial.input(b).cols)] == T(0));
        }
      });
}

TYPED_TEST(QrHardInputs, TriangularAndZeroMatricesAreLeftAsTheyAre) {
  using T = TypeParam;
  on_every_route<T>(
      2,
      [](Index b, HostMatrix<T> A) {
        transform(A, [=](Index i, Index j, T x) {
          return b == 0 || i > j ? T(0) : i == j ? T(real(x)) : x;
        });
      },
      [](const Trial<T>& trial) {
        Index changed = 0;
        for (Index b = 0; b < 2; ++b) {
          const HostMatrix<const T> A = trial.input(b);
          for (Index j = 0; j < A.cols; ++j) {
            changed += trial.tau(b)[j] == T(0) ? 0 : 1;
            for (Index i = 0; i < A.rows; ++i) {
              changed += trial.factors(b)(i, j) == A(i, j) ? 0 : 1;
            }
          }
        }
        EXPECT_EQ(changed, 0);
      });
}

TYPED_TEST(QrHardInputs, RankDeficientGradedAndSparseMatrices) {
  using T = TypeParam;
  const int range = Limits<T>::max_exponent - 12;
  const std::vector<std::function<T(HostMatrix<T>, Index, Index)>> kinds{
      [](auto, Index, Index) { return T(1); },
      [](auto A, Index i, Index j) { return A(i, j % 2); },
      [=](auto A, Index i, Index j) {
        return scaled(A(i, j), range - static_cast<int>(i * 2 * range / A.rows));
      },
      [](auto A, Index i, Index j) { return i <= j ? A(i, j) : T(0); },
      [](auto A, Index i, Index j) { return i <= j + 1 && j <= i + 1 ? A(i, j) : T(0); },
      [](auto A, Index i, Index j) { return T(i == A.rows - 1 - j ? 1 : 0); }};
  on_every_route<T>(
      std::ssize(kinds),
      [&](Index b, HostMatrix<T> A) {
        transform(A, [&](Index i, Index j, T) { return kinds[b](A, i, j); });
      },
      [&](const Trial<T>& trial) {
        // In a sum of equal terms the rounding errors add up rather than cancel.
        trial.expect_accurate(0, 4 + static_cast<double>(trial.input(0).rows));
        for (Index b = 1; b < std::ssize(kinds); ++b) {
          trial.expect_accurate(b, 16);
        }
      });
}

// The Gram path must be accurate on one side of its threshold, and give way on the other.
TYPED_TEST(QrHardInputs, ColumnsFromIndependentToNearlyDependent) {
  using T = TypeParam;
  using R = Real<T>;
  const std::vector<R> closeness{0.5, 1, 1.5, 1.7, 2, 4, 30, 500, 1e4, 1e6};
  const std::vector<std::function<T(HostMatrix<T>, Index, Index, R)>> kinds{
      [](auto A, Index i, Index j, R c) {
        return A(i, j) + T(c * R(0.8) * std::sin(static_cast<R>(i)));
      },
      [](auto A, Index i, Index j, R c) { return j == 7 ? A(i, j) + A(i, 2) * c : A(i, j); },
      // No Cholesky pivot is small here, and yet the condition grows with every column.
      [](auto A, Index i, Index j, R c) {
        return j + 1 < A.cols ? A(i, j) + A(i, j + 1) * (c / (c + 1) * R(1.5)) : A(i, j);
      }};
  const ForcedTable table({tuning::Step::Path::gram});
  const Index n = qr::gram_widths<T>.back();
  for (const auto& kind : kinds) {
    const Trial<T> trial(
        {8 * n, n, std::ssize(closeness)}, table.get(), [&](Index b, HostMatrix<T> A) {
          transform(A, [&](Index i, Index j, T) { return kind(A, i, j, closeness[b]); });
        });
    for (Index b = 0; b < std::ssize(closeness); ++b) {
      trial.expect_accurate(b);
    }
  }
}

TYPED_TEST(QrHardInputs, NanAndInfinityShowAndStayInTheirMatrix) {
  using T = TypeParam;
  for (const auto& [name, table, m, n] : all_routes<T>()) {
    SCOPED_TRACE(name);
    // A repeated column sends a finite matrix the way that its twin goes.
    const Trial<T> clean({m, n, 4}, table.get(), [](Index b, HostMatrix<T> A) {
      if (b % 2 == 0) {
        std::copy_n(&A(0, 0), A.rows, &A(0, 1));
      }
    });
    const Trial<T> trial({m, n, 4}, table.get(), [](Index b, HostMatrix<T> A) {
      if (b % 2 == 0) {
        A(A.rows - 1, 1) = b == 0 ? Limits<T>::quiet_NaN() : Limits<T>::infinity();
      }
    });
    for (const Index b : {0, 2}) {
      EXPECT_FALSE(std::isfinite(real(trial.factors(b)(1, 1))));
      EXPECT_TRUE(trial.factors(b)(0, 0) == clean.factors(b)(0, 0));
      EXPECT_TRUE(trial.same_bits(b + 1, clean, b + 1));
    }
  }
}

TEST(QrKnownAnswer, TinyTwoByTwo) {
  const Trial<float> trial({2, 2}, nullptr, [](Index, HostMatrix<float> A) {
    transform(A,
              [](Index i, Index j, float) { return 1e-22F * static_cast<float>(1 + 2 * i + j); });
  });
  const double root = std::sqrt(10.0);
  EXPECT_FLOAT_EQ(trial.factors(0)(0, 0), -1e-22 * root);
  EXPECT_FLOAT_EQ(trial.factors(0)(0, 1), -1e-22 * 14 / root);
  EXPECT_FLOAT_EQ(trial.factors(0)(1, 0), 3 / (1 + root));
  EXPECT_FLOAT_EQ(trial.tau(0)[0], 1 + 1 / root);
  EXPECT_EQ(trial.tau(0)[1], 0);
  trial.expect_right();
}

}  // namespace
}  // namespace tephra::test
