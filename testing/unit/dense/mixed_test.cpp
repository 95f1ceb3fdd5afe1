// The solvers in mixed precision, through the C interface.
#include <array>

#include "control/runtime/maker.hpp"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/dense/sample.hpp"

namespace tephra::test::dense_tests {
namespace {

template <Scalar T>
double magnitude(T a) {
  return std::hypot(real(a), imag(a));
}

/// A system with a given condition number. It is positive definite unless `stored` is Uplo::full.
template <Scalar T>
struct Mixed {
  Uplo stored;
  magma_trans_t trans = MagmaNoTrans;
  Sample<T> A;
  Sample<T> B;
  Sample<T> X;
  std::vector<Info> ipiv;
  Info iter = -77;

  Mixed(Uplo part, int n, int nrhs, double cond)
      : stored(part), A(n, n), B(n, nrhs), X(n, nrhs), ipiv(n) {
    if (n > 0) {
      testing::generate(A.edit(), part == Uplo::full ? MatrixKind::svd : MatrixKind::poev, n, cond);
    }
    if (part != Uplo::full) {
      A.keep_only(part);
    }
  }

  /// Multiplies row i of A and B by 2^row(i), and column j of A by 2^column(j).
  void scale(const std::function<int(Index)>& row, const std::function<int(Index)>& column) {
    testing::for_each(A.edit(),
                      [&](T& a, Index i, Index j) { a = a * std::ldexp(1.0, row(i) + column(j)); });
    testing::for_each(B.edit(), [&](T& b, Index i, Index) { b = b * std::ldexp(1.0, row(i)); });
  }

  Info solve() {
    const Index n = A.rows;
    const Buffer<T> doubles(std::vector(n * B.cols, not_a_number<T>));
    const Buffer<Single<T>> singles(std::vector(n * (n + B.cols), not_a_number<Single<T>>));
    const Buffer<Info> dipiv(n);
    auto* const dworkd = reinterpret_cast<Sample<T>::CType*>(doubles.data());
    auto* const dworks = reinterpret_cast<Sample<Single<T>>::CType*>(singles.data());
    auto* const a = A.place(Space::device);
    auto* const b = B.place(Space::device);
    auto* const x = X.place(Space::device);
    Info info = -77;
    if (stored == Uplo::full) {
      testing::pick<T>(0, magma_dsgesv_gpu, 0, magma_zcgesv_gpu)(
          trans, A.rows, B.cols, a, A.ld, ipiv.data(), dipiv.data(), b, B.ld, x, X.ld, dworkd,
          dworks, &iter, &info);
      EXPECT_TRUE(info < 0 || B.cols == 0 || dipiv.download() == ipiv);
    } else {
      testing::pick<T>(0, magma_dsposv_gpu, 0, magma_zcposv_gpu)(
          c_uplo(stored), A.rows, B.cols, a, A.ld, b, B.ld, x, X.ld, dworkd, dworks, &iter, &info);
    }
    EXPECT_TRUE(B.unchanged());
    EXPECT_TRUE(iter < 0 || A.unchanged());
    return info;
  }

  [[nodiscard]] T element(Index i, Index j) const {
    const bool turned =
        stored == Uplo::full ? trans != MagmaNoTrans : (stored == Uplo::lower) == (i < j);
    const T a = turned ? A.input()(j, i) : A.input()(i, j);
    return stored != Uplo::full && i == j ? real(a) : turned && trans != MagmaTrans ? conj(a) : a;
  }

  /// The largest |b - A x| / (|A| |x|) of any element. No scaling of the system changes it.
  double backward_error() {
    const HostMatrix<const T> x = X.result();
    double worst = 0;
    testing::for_each(B.input(), [&](T residual, Index i, Index k) {
      double size = 0;
      for (Index j = 0; j < A.cols; ++j) {
        residual -= element(i, j) * x(j, k);
        size += magnitude(element(i, j)) * magnitude(x(j, k));
      }
      const double error = residual == T(0) ? 0 : magnitude(residual) / size;
      worst = error > worst || std::isnan(error) ? error : worst;
    });
    return worst;
  }

  /// Returns `iter`.
  Info expect_solved() {
    EXPECT_EQ(solve(), 0);
    EXPECT_LE(backward_error(), 10 * bound<T>) << "iter = " << iter;
    return iter;
  }
};

constexpr std::array kinds{Uplo::full, Uplo::lower, Uplo::upper};

/// With narrow panels, an order of 48 is enough for tensor cores to get the updates.
template <class T>
class DenseMixed : public ::testing::Test {
 protected:
  static bool has_tf32() {
    const DeviceLimits& device = backend().limits(backend().current_device());
    return device.arch >= 800 && !is_amd(device);
  }

  Setting width{"MAGMA_BLOCK_SIZE", 8};
};
using WideScalars = ::testing::Types<double, Complex<double>>;
TYPED_TEST_SUITE(DenseMixed, WideScalars);

TYPED_TEST(DenseMixed, RefinesEveryFormOnEveryRoute) {
  for (const char* route : routes) {
    const Setting forced("MAGMA_ROUTE", route);
    for (const Uplo stored : kinds) {
      for (const magma_trans_t trans : {MagmaNoTrans, MagmaTrans, MagmaConjTrans}) {
        if (stored == Uplo::full || trans == MagmaNoTrans) {
          Mixed<TypeParam> system(stored, 35, trans == MagmaTrans ? 1 : 3, 10);
          system.trans = trans;
          EXPECT_GT(system.expect_solved(), 0) << route;
          EXPECT_LE(system.iter, 8) << route;
        }
      }
    }
  }
}

TYPED_TEST(DenseMixed, TakesEveryShape) {
  for (const Uplo stored : {Uplo::full, Uplo::upper}) {
    for (const auto& [n, nrhs] : {std::pair{0, 2}, {2, 0}, {1, 1}, {2, 3}, {9, 1}}) {
      Mixed<TypeParam>(stored, n, nrhs, 10).expect_solved();
    }
    EXPECT_EQ(Mixed<TypeParam>(stored, 5, 65, 10).expect_solved(), -1);
  }
}

TEST(DenseMixedInterface, RefinesManyColumnsInGroups) {
  if (backend().name() == "emulator") {
    GTEST_SKIP() << "too large for the emulator";
  }
  EXPECT_GT(Mixed<double>(Uplo::full, 400, 66, 1e3).expect_solved(), 0);
}

// Plain refinement diverges once the condition number times the factors' error passes 1: at about
// 1e4 with TF32 updates, and 1e8 in single precision.
TYPED_TEST(DenseMixed, ConvergesWherePlainRefinementCannot) {
  const Setting forced("MAGMA_ROUTE", "hybrid");
  Mixed<TypeParam> system(Uplo::lower, 48, 1, 2e4);
  EXPECT_LE(system.expect_solved(), 30);
  // A real card need not use tensor cores for so small a product.
  EXPECT_GE(system.iter, backend().name() == "emulator" && this->has_tf32() ? 7 : 1);
  EXPECT_GT(Mixed<TypeParam>(Uplo::full, 48, 1, 2e8).expect_solved(), 0);
}

// With plain TF32 updates, this takes over 10 steps.
TYPED_TEST(DenseMixed, SplitUpdatesKeepTheDigitsOfLu) {
  const Setting forced("MAGMA_ROUTE", "gpu");
  const Info steps = Mixed<TypeParam>(Uplo::full, 48, 1, 1e5).expect_solved();
  EXPECT_TRUE(steps > 0 && steps <= 6) << steps;
}

TYPED_TEST(DenseMixed, TriesSinglePrecisionAfterTf32) {
  const Setting forced("MAGMA_ROUTE", "hybrid");
  // TF32 updates make this indefinite.
  EXPECT_GT(Mixed<TypeParam>(Uplo::lower, 48, 1, 1e6).expect_solved(), 0);
}

// The Schur complement of (I B; B B^2 + 2^-18 I) is far smaller than TF32's error in B^2.
TEST(DenseMixedSteps, DropsTf32FactorsThatGainTooLittle) {
  const DeviceLimits& device = backend().limits(backend().current_device());
  if (backend().name() != "emulator" || device.arch < 800 || is_amd(device)) {
    GTEST_SKIP() << "only the emulator is sure to round so small a product to TF32";
  }
  constexpr int half = 48;
  const auto steps = [](int block_size) {
    const Setting forced("MAGMA_ROUTE", "hybrid");
    const Setting width("MAGMA_BLOCK_SIZE", block_size);
    Mixed<double> system(Uplo::lower, 2 * half, 1, 1);
    testing::for_each(system.A.edit(), [](double& a, Index i, Index j) {
      const double b = 1 + 0x1p-11 * abs2(static_cast<double>(i % half) / half);
      a = i == j + half ? b : i != j ? 0 : i < half ? 1 : b * b + 0x1p-18;
    });
    return system.expect_solved();
  };
  // One panel has no update, and so gives the steps in single precision alone.
  EXPECT_EQ(steps(16), 11 + steps(2 * half));
}

TYPED_TEST(DenseMixed, IsNotBoundByTheRangeOfSinglePrecision) {
  const auto none = [](Index) { return 0; };
  const auto graded = [](Index i) { return static_cast<int>(i * 37 % 400) - 200; };
  for (const Uplo stored : kinds) {
    for (const int exponent : {900, -900}) {
      Mixed<TypeParam> system(stored, 20, 2, 10);
      system.scale([=](Index) { return exponent; }, none);
      EXPECT_GT(system.expect_solved(), 0);
    }
  }
  for (const magma_trans_t trans : {MagmaNoTrans, MagmaConjTrans}) {
    Mixed<TypeParam> rows(Uplo::full, 20, 2, 10);
    rows.trans = trans;
    rows.scale(graded, none);
    testing::for_each(rows.B.edit(), [&](TypeParam& b, Index i, Index) {
      b = b * std::ldexp(1.0, trans == MagmaNoTrans ? 0 : -graded(i));
    });
    EXPECT_GT(rows.expect_solved(), 0);
  }
  Mixed<TypeParam> both(Uplo::lower, 20, 2, 10);
  both.scale(graded, graded);
  EXPECT_GT(both.expect_solved(), 0);
}

TYPED_TEST(DenseMixed, KeepsItsColumnsApart) {
  for (const Uplo stored : {Uplo::full, Uplo::lower}) {
    // The columns are zero, tiny, huge, and an eigenvector that needs no refinement.
    Mixed<TypeParam> system(stored, 20, 4, 100);
    testing::for_each(system.A.edit(), [](TypeParam& a, Index i, Index j) {
      a = i * j == 0 && !std::isnan(real(a)) ? TypeParam(i == j ? 3 : 0) : a;
    });
    testing::for_each(system.B.edit(), [](TypeParam& b, Index i, Index j) {
      b = b * std::array{0.0, 1e-250, 1e250, i == 0 ? 1.0 : 0.0}[j];
    });
    EXPECT_GT(system.expect_solved(), 0);
    EXPECT_LE(system.iter, 3);
  }
}

TYPED_TEST(DenseMixed, FallsBackToDoublePrecision) {
  const Setting forced("MAGMA_ROUTE", "hybrid");
  EXPECT_EQ(Mixed<TypeParam>(Uplo::full, 80, 1, 1e14).expect_solved(), -31);
  EXPECT_EQ(Mixed<TypeParam>(Uplo::upper, 48, 2, 1e12).expect_solved(), -3);

  for (const Uplo stored : kinds) {
    for (const double gap : {1e-10, 0.0}) {
      Mixed<TypeParam> system(stored, 2, 1, 1);
      testing::for_each(system.A.edit(),
                        [=](TypeParam& a, Index i, Index j) { a = i + j == 2 ? 1 + gap : 1; });
      EXPECT_EQ(system.solve(), gap == 0 ? 2 : 0);
      EXPECT_EQ(system.iter, -3);
      EXPECT_TRUE(gap == 0 || system.backward_error() <= bound<TypeParam>);
    }
    for (const bool in_a : {true, false}) {
      Mixed<TypeParam> system(stored, 5, 1, 10);
      (in_a ? system.A : system.B).edit()(0, 0) = not_a_number<TypeParam>;
      EXPECT_EQ(system.solve(), in_a && stored != Uplo::full ? 1 : 0);
      EXPECT_EQ(system.iter, -2);
    }
  }
}

TEST(DenseMixedInterface, IgnoresTheImaginaryPartsOfADefiniteDiagonal) {
  for (const int nrhs : {1, 2}) {
    Mixed<Complex<double>> system(Uplo::lower, 12, nrhs, 10);
    system.A.edit()(3, 3).im = 1e300;
    EXPECT_GT(system.expect_solved(), 0);
  }
}

TEST(DenseMixedInterface, ChangesNothingWithoutMemoryOrLegalArguments) {
  Mixed<double> system(Uplo::full, 20, 2, 10);
  {
    const ScratchLimit limit(1024);
    EXPECT_EQ(system.solve(), MAGMA_ERR_DEVICE_ALLOC);
    EXPECT_TRUE(system.A.unchanged() && system.X.unchanged());
  }
  system.X.ld = 19;
  EXPECT_COMPLAINT(EXPECT_EQ(system.solve(), -11), "magma_dsgesv_gpu:11");
  EXPECT_TRUE(system.A.unchanged() && system.X.unchanged());
  system.stored = Uplo::lower;
  system.A.ld = 19;
  EXPECT_COMPLAINT(EXPECT_EQ(system.solve(), -5), "magma_dsposv_gpu:5");
}

}  // namespace
}  // namespace tephra::test::dense_tests
