// The test matrices and the error measures, on which every other verdict rests.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "testing/frame/dense.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/frame/random.hpp"
#include "testing/frame/sizes.hpp"

namespace tephra::testing {
namespace {

using Z = Complex<double>;
using Reals = std::vector<double>;

template <Scalar T>
Dense<T> make(const std::string& name, Index m, Index n, double cond = 0) {
  Recipe recipe = parse_recipe(name);
  recipe.cond = cond;
  Dense<T> A(m, n);
  generate(A.view(), recipe, 7);
  return A;
}

Reals by_columns(const Dense<double>& A) {
  Reals elements;
  for_each(A.cview(), [&](double a, Index, Index) { elements.push_back(a); });
  return elements;
}

template <Scalar T>
struct Factored {
  Dense<T> A;
  Dense<T> factors;
  std::vector<T> tau;

  explicit Factored(Dense<T> input) : A(std::move(input)), factors(A), tau(A.view().cols) {
    lapack::geqrf(factors.view(), tau.data());
  }

  [[nodiscard]] QrErrors errors() const {
    return qr_errors(A.cview(), factors.cview(), tau.data());
  }

  [[nodiscard]] bool passes() const {
    const QrErrors found = errors();
    const QrErrors bounds =
        qr_bounds(A.cview().rows, A.cview().cols, std::numeric_limits<Real<T>>::epsilon(), 30);
    return found.residual <= bounds.residual && found.orthogonality <= bounds.orthogonality;
  }
};

TEST(Generate, DrawsTheSameNumbersEverywhere) {
  EXPECT_EQ(Random(0).bits(), 0xe220a8397b1dcdafU);  // SplitMix64's first output from state 0.
  Dense<double> A(1, 1);
  generate(A.view(), MatrixKind::rand, 0);
  EXPECT_EQ(A(0, 0), 0x1.c4415072f63b9p-1);
  generate(A.view(), MatrixKind::rand, 1);
  EXPECT_NE(A(0, 0), 0x1.c4415072f63b9p-1);
}

TEST(Generate, RandomKindsHaveTheirMoments) {
  struct Case {
    const char* name;
    double mean;
    double mean_square;
  };
  for (const Case& kind : {Case{"rand", 0.5, 1. / 3}, {"rands", 0, 1. / 3}, {"randn", 0, 1}}) {
    Z sum = 0;
    double squares = 0;
    for_each(make<Z>(kind.name, 200, 200).cview(), [&](Z a, Index, Index) {
      sum += a;
      squares += abs2(a);
    });
    EXPECT_NEAR(sum.re / 4e4, kind.mean, 0.02) << kind.name;
    EXPECT_NEAR(sum.im / 4e4, kind.mean, 0.02) << kind.name;
    EXPECT_NEAR(squares / 8e4, kind.mean_square, 0.02) << kind.name;
  }
}

TEST(Generate, FixedKindsAreAsDescribed) {
  EXPECT_EQ(by_columns(make<double>("zero", 2, 1)), (Reals{0, 0}));
  EXPECT_EQ(by_columns(make<double>("identity", 2, 3)), (Reals{1, 0, 0, 1, 0, 0}));
  EXPECT_EQ(by_columns(make<double>("jordan", 3, 2)), (Reals{1, 1, 0, 0, 1, 1}));
  EXPECT_EQ(by_columns(make<double>("kronecker", 2, 2, 4)), (Reals{1.5, 1, 1, 1.5}));
  EXPECT_EQ(by_columns(make<double>("outliers", 2, 3)), (Reals{1e-5, 1, 1, 1e5, 1, 1}));
  const Reals r = by_columns(make<double>("rands", 3, 2));
  EXPECT_EQ(by_columns(make<double>("upper", 3, 2)), (Reals{r[0], 0, 0, r[3], r[4], 0}));
  EXPECT_EQ(by_columns(make<double>("holes", 3, 2)), (Reals{r[0], 0, r[2], 0, 0, 0}));
  EXPECT_EQ(by_columns(make<double>("ones_dominant", 3, 2)), (Reals{3, 1, 1, 1, 3, 1}));
  EXPECT_EQ(make<float>("ones_ufl", 1, 1)(0, 0), 0x1p-126F);
  EXPECT_EQ(make<float>("ones_small", 1, 1)(0, 0), 0x1p-63F);
  EXPECT_EQ(make<float>("ones_large", 1, 1)(0, 0), 0x1p64F);
  EXPECT_EQ(make<float>("ones_ofl", 4, 4)(0, 0), 0x1p123F);
}

TEST(Generate, SpectraAreAsDescribed) {
  const std::vector<std::pair<std::string, Reals>> spectra = {{"arith", {1, 0.625, 0.25}},
                                                              {"geo", {1, 0.5, 0.25}},
                                                              {"rgeo", {0.25, 0.5, 1}},
                                                              {"cluster0", {1, 0.25, 0.25}},
                                                              {"cluster1", {1, 1, 0.25}}};
  for (const auto& [name, S] : spectra) {
    Dense<double> D = make<double>("diag_" + name, 3, 3, 4);
    EXPECT_EQ((Reals{D(0, 0), D(1, 1), D(2, 2)}), S) << name;

    // The norm and the determinant are all that unitary factors keep in plain sight.
    for (const char* kind : {"svd_", "poev_", "heev_"}) {
      Factored<Z> qr(make<Z>(kind + name, 3, 3, 4));
      const Z determinant = qr.factors(0, 0) * qr.factors(1, 1) * qr.factors(2, 2);
      EXPECT_NEAR(std::abs(determinant.re), S[0] * S[1] * S[2], 1e-14) << kind << name;
      EXPECT_NEAR(frobenius_norm(qr.A.view()), frobenius_norm(D.view()), 1e-14) << kind << name;
    }
  }
}

TEST(Generate, HermitianKindsAreExactlyHermitian) {
  const auto trace = [](const char* name) {
    Dense<Z> A = make<Z>(name, 20, 20, 1);
    double sum = 0;
    for_each(A.view(), [&](Z a, Index i, Index j) {
      EXPECT_TRUE(a == conj(A(j, i))) << name;
      sum += i == j ? a.re : 0;
    });
    return sum;
  };
  EXPECT_NEAR(trace("poev_arith"), 20, 1e-12);
  EXPECT_LT(std::abs(trace("heev_arith")), 19);
  EXPECT_THROW(make<Z>("poev", 2, 3), std::invalid_argument);
}

TEST(Generate, RefusesUnknownNames) {
  for (const char* name :
       {"", "small", "rand_", "rand_geo", "svd_geo_geo", "svd_ufl_ofl", "rands2"}) {
    EXPECT_THROW(parse_recipe(name), std::invalid_argument) << name;
  }
}

TEST(QrCheck, LapackPassesOnEveryRecipe) {
  for (const std::string kind : {"zero", "ones", "identity", "jordan", "kronecker", "rand", "randn",
                                 "rands_dominant", "diag_logrand", "svd_cluster0", "svd_rgeo"}) {
    for (const char* scale : {"", "_ufl", "_small", "_large", "_ofl"}) {
      for (const Size size : {Size{0, 3}, {3, 0}, {1, 1}, {2, 2}, {5, 17}, {70, 40}, {900, 3}}) {
        const std::string name = kind + scale;
        SCOPED_TRACE(name + ' ' + std::to_string(size.m) + 'x' + std::to_string(size.n));
        EXPECT_TRUE(Factored(make<float>(name, size.m, size.n)).passes());
        EXPECT_TRUE(Factored(make<Z>(name, size.m, size.n)).passes());
      }
    }
  }
}

TEST(QrCheck, MeasuresAKnownErrorAtAnyScale) {
  for (const double scale : {0x1p-1074, 0x1p-600, 1.0, 0x1p600, 0x1p1020}) {
    Dense<double> A(2, 2);
    A(0, 0) = 3 * scale;
    A(1, 1) = 4 * scale;
    Factored qr(A);
    EXPECT_EQ(qr.errors().residual, 0);
    qr.factors(0, 1) = scale;
    EXPECT_DOUBLE_EQ(qr.errors().residual, 0.2) << scale;
    qr.tau[1] = 0.5;
    EXPECT_DOUBLE_EQ(qr.errors().orthogonality, 0.75) << scale;
  }
}

TEST(QrCheck, NothingNonFinitePasses) {
  using Limits = std::numeric_limits<float>;
  for (const char* name : {"zero", "identity", "rands"}) {
    for (const float poison : {Limits::quiet_NaN(), Limits::infinity()}) {
      for (Index place = 0; place < 8; ++place) {
        Factored qr(make<float>(name, 3, 2));
        (place < 6 ? qr.factors(place % 3, place / 3) : qr.tau[place - 6]) = poison;
        EXPECT_TRUE(std::isnan(qr.errors().residual) && std::isnan(qr.errors().orthogonality));
      }
    }
  }
}

TEST(QrCheck, AZeroMatrixNeedsAZeroFactor) {
  Factored qr(make<double>("zero", 2, 2));
  qr.factors(0, 1) = 1e-300;
  EXPECT_FALSE(qr.passes());
}

TEST(QrCheck, ResultsAsCoarseAsTf32Fail) {
  Factored qr(make<float>("rands", 64, 64));
  ASSERT_TRUE(qr.passes());
  for_each(qr.factors.view(), [](float& r, Index i, Index j) {
    const int shift = 10 - std::ilogb(r);
    if (i <= j) {
      r = std::ldexp(std::round(std::ldexp(r, shift)), -shift);
    }
  });
  const QrErrors widest = qr_bounds(1 << 30, 1 << 30, std::numeric_limits<float>::epsilon(), 30);
  EXPECT_GT(qr.errors().residual, widest.residual);
}

}  // namespace
}  // namespace tephra::testing
