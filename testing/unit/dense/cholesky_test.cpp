// Cholesky and the triangular routines on one matrix, through the C interface.
#include "src/hybrid/staging.hpp"
#include "testing/frame/cholesky_check.hpp"
#include "testing/frame/lu_check.hpp"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/dense/sample.hpp"
#include "testing/unit/support/queue.hpp"

namespace tephra::test::dense_tests {
namespace {

using testing::Dense;

template <class T>
class DenseCholesky : public ::testing::Test {};
TYPED_TEST_SUITE(DenseCholesky, Scalars);

constexpr Uplo triangles[] = {Uplo::lower, Uplo::upper};

template <Scalar T>
Info factor(Space where, Uplo uplo, Sample<T>& A) {
  const auto potrf = where == Space::host ? MAGMA(potrf) : MAGMA(potrf_gpu);
  Info info = -77;
  potrf(c_uplo(uplo), A.rows, A.place(where), A.ld, &info);
  return info;
}

/// The whole matrix that a triangle stands for: triangular, or Hermitian if there is no `diag`.
template <Scalar T>
Dense<T> completed(Uplo uplo, HostMatrix<const T> A, std::optional<Diag> diag = {}) {
  Dense<T> whole(A.rows, A.cols);
  testing::for_each(whole.view(), [&](T& a, Index i, Index j) {
    const bool stored = uplo == Uplo::lower ? i >= j : i <= j;
    a = i == j && diag == Diag::unit ? T(1) : stored ? A(i, j) : diag ? T(0) : conj(A(j, i));
  });
  return whole;
}

TYPED_TEST(DenseCholesky, FactorsEitherTriangle) {
  using T = TypeParam;
  for (const Uplo uplo : triangles) {
    for (const int n : {0, 1, 8, 9, 37}) {
      Sample<T> A(n, n, MatrixKind::poev);
      A.keep_only(uplo);
      const auto check = [&](Space where) {
        EXPECT_EQ(factor(where, uplo, A), 0);
        EXPECT_LE(testing::cholesky_residual(uplo, A.input(), A.result()), bound<T>) << n;
      };
      on_every_route(check);
      if (n == 37) {
        short_of_memory<T>(n, 7, [&] { check(Space::host); });
        short_of_memory<T>(n, 26, [&] { check(Space::host); });
      }
    }
  }
}

TYPED_TEST(DenseCholesky, FactorsRandomOrdersInRandomWays) {
  with_random_settings<TypeParam>(40, [](Space where, int n, int choice) {
    const Uplo uplo = triangles[choice % 2];
    Sample<TypeParam> A(n, n, MatrixKind::poev);
    A.keep_only(uplo);
    EXPECT_EQ(factor(where, uplo, A), 0);
    EXPECT_LE(testing::cholesky_residual(uplo, A.input(), A.result()), bound<TypeParam>);
  });
}

TYPED_TEST(DenseCholesky, StopsAtANegativeOrNanPivot) {
  using T = TypeParam;
  for (const Uplo uplo : triangles) {
    Sample<T> A(37, 37, MatrixKind::poev);
    A.edit()(20, 20) = uplo == Uplo::lower ? T(-1) : not_a_number<T>;
    const auto check = [&](Space where) {
      EXPECT_EQ(factor(where, uplo, A), 21);
      EXPECT_LE(testing::cholesky_residual(uplo, A.input().sub(0, 0, 20, 20),
                                           A.result().sub(0, 0, 20, 20)),
                bound<T>);
    };
    on_every_route(check);
    short_of_memory<T>(37, 18, [&] { check(Space::host); });
  }
}

TYPED_TEST(DenseCholesky, SolvesUnlessIndefinite) {
  using T = TypeParam;
  for (const Uplo uplo : triangles) {
    Sample<T> A(30, 30, MatrixKind::poev);
    Sample<T> zero(30, 30, MatrixKind::zero);
    Sample<T> B(30, 3);
    A.keep_only(uplo);
    const auto expect_solved = [&] {
      EXPECT_LE(testing::hermitian_solve_residual(uplo, A.input(), B.input(), B.result()),
                bound<T>);
    };
    const auto check = [&](Space where) {
      const auto solve = [&](Sample<T>& M) {
        const auto posv = where == Space::host ? MAGMA(posv) : MAGMA(posv_gpu);
        return posv(c_uplo(uplo), 30, 3, M.place(where), M.ld, B.place(where), B.ld, nullptr);
      };
      EXPECT_EQ(solve(A), 0);
      expect_solved();
      EXPECT_EQ(solve(zero), 1);
      EXPECT_TRUE(B.unchanged());
    };
    on_every_route(check);
    short_of_memory<T>(30, 20, [&] { check(Space::host); });

    EXPECT_EQ(MAGMA(potrf_native)(c_uplo(uplo), 30, A.place(Space::device), A.ld, nullptr), 0);
    MAGMA(potrs_gpu)(c_uplo(uplo), 30, 3, A.data(), A.ld, B.place(Space::device), B.ld, nullptr);
    expect_solved();
  }
}

TYPED_TEST(DenseCholesky, InvertsFromTheFactor) {
  using T = TypeParam;
  for (const Uplo uplo : triangles) {
    Sample<T> A(27, 27, MatrixKind::poev);
    A.keep_only(uplo);
    const auto expect_inverse = [&] {
      EXPECT_LE(testing::inverse_residual(completed(uplo, A.input()).cview(),
                                          completed(uplo, A.result()).cview()),
                bound<T>);
    };
    on_every_route([&](Space where) {
      factor(where, uplo, A);
      const auto potri = where == Space::host ? MAGMA(potri) : MAGMA(potri_gpu);
      EXPECT_EQ(potri(c_uplo(uplo), 27, A.data(), A.ld, nullptr), 0);
      expect_inverse();
    });
    factor(Space::device, uplo, A);
    MAGMA(trtri_gpu)(c_uplo(uplo), MagmaNonUnit, 27, A.data(), A.ld, nullptr);
    MAGMA(lauum_gpu)(c_uplo(uplo), 27, A.data(), A.ld, nullptr);
    expect_inverse();
  }
}

TYPED_TEST(DenseCholesky, InvertsATriangleUnlessSingular) {
  using T = TypeParam;
  for (const Uplo uplo : triangles) {
    Sample<T> A(19, 19, MatrixKind::poev);
    A.keep_only(uplo);
    A.edit()(11, 11) = 0;
    on_every_route([&](Space where) {
      const auto trtri = where == Space::host ? MAGMA(trtri) : MAGMA(trtri_gpu);
      EXPECT_EQ(trtri(c_uplo(uplo), MagmaNonUnit, 19, A.place(where), A.ld, nullptr), 12);
      EXPECT_TRUE(A.unchanged());
      EXPECT_EQ(trtri(c_uplo(uplo), MagmaUnit, 19, A.data(), A.ld, nullptr), 0);
      EXPECT_TRUE(A.result()(11, 11) == T(0));
      EXPECT_LE(testing::inverse_residual(completed(uplo, A.input(), Diag::unit).cview(),
                                          completed(uplo, A.result(), Diag::unit).cview()),
                bound<T>);
    });
  }
}

/// Compares op(A) X or X op(A) with alpha B.
template <Scalar T>
void expect_solved(Side side, Op op, HostMatrix<const T> A, T alpha, Sample<T>& B) {
  const HostMatrix<const T> X = B.result();
  const auto element = [&](Index i, Index j) {
    return op == Op::none ? A(i, j) : op == Op::transpose ? A(j, i) : conj(A(j, i));
  };
  Dense<T> residual(X.rows, X.cols);
  testing::for_each(residual.view(), [&](T& r, Index i, Index j) {
    r = -alpha * B.input()(i, j);
    for (Index k = 0; k < A.rows; ++k) {
      r += side == Side::left ? element(i, k) * X(k, j) : X(i, k) * element(k, j);
    }
  });
  EXPECT_LE(testing::frobenius_norm(residual.cview()),
            bound<T> * testing::frobenius_norm(A) * testing::frobenius_norm(X));
}

TEST(DenseTriangular, SolvesOnHostMatricesWithEveryOption) {
  using T = Complex<double>;
  const Setting width("MAGMA_BLOCK_SIZE", 4);
  for (int options = 0; options < 48; ++options) {
    SCOPED_TRACE(options);
    const Setting route("MAGMA_ROUTE", options % 2 == 0 ? "cpu" : "gpu");
    const bool left = options / 2 % 2 == 0;
    const bool unit = options / 4 % 2 == 0;
    const Uplo uplo = triangles[options / 8 % 2];
    const Op op = std::array{Op::none, Op::transpose, Op::adjoint}[options / 16];
    Sample<T> A(13, 13, MatrixKind::poev);
    Sample<T> B(left ? 13 : 5, left ? 5 : 13);
    A.keep_only(uplo);
    EXPECT_EQ(magma_ztrsm_m(2, left ? MagmaLeft : MagmaRight, c_uplo(uplo),
                            magma_trans_const(static_cast<char>(op)),
                            unit ? MagmaUnit : MagmaNonUnit, B.rows, B.cols, MAGMA_Z_MAKE(2, -1),
                            A.place(Space::host), A.ld, B.place(Space::host), B.ld),
              0);
    expect_solved(left ? Side::left : Side::right, op,
                  completed(uplo, A.input(), unit ? Diag::unit : Diag::non_unit).cview(), T(2, -1),
                  B);
  }
}

TEST(DenseTriangular, ATrapezoidComesBackWithoutTheOtherTriangle) {
  const TestQueue queue;
  for (const Uplo uplo : triangles) {
    Sample<double> from(uplo == Uplo::lower ? 150 : 131, uplo == Uplo::lower ? 131 : 150);
    Sample<double> to(from.rows, from.cols, MatrixKind::zero);
    to.keep_only(uplo);
    hybrid::fetch(*queue, uplo,
                  Matrix<double>{from.place(Space::device), from.rows, from.cols, from.ld},
                  HostMatrix<double>{to.place(Space::host), to.rows, to.cols, to.ld});
    testing::for_each(to.result(), [&](double a, Index i, Index j) {
      ASSERT_TRUE(a == from.input()(i, j) || std::isnan(to.input()(i, j)));
    });
  }
}

TEST(DenseTriangular, AZeroAlphaReadsNothing) {
  double a = std::nan("");
  double b = a;
  magma_dtrsm_m(1, MagmaLeft, MagmaLower, MagmaNoTrans, MagmaNonUnit, 1, 1, 0, &a, 1, &b, 1);
  EXPECT_EQ(b, 0);
}

TEST(DenseTriangular, BadArgumentsAreNamed) {
  double a[4] = {};
  Info info = 0;
  EXPECT_COMPLAINT(magma_dpotrf(MagmaFull, 2, a, 2, &info), "magma_dpotrf:1");
  EXPECT_COMPLAINT(magma_dpotrf_m(1, MagmaLower, -2, a, 2, &info), "magma_dpotrf_m:3");
  EXPECT_COMPLAINT(magma_dposv_gpu(MagmaLower, 2, 1, a, 2, a, 1, &info), "magma_dposv_gpu:7");
  EXPECT_COMPLAINT(magma_dpotri(MagmaUpper, 2, a, 1, &info), "magma_dpotri:4");
  EXPECT_COMPLAINT(magma_dtrtri_gpu(MagmaUpper, MagmaUnit, 2, nullptr, 2, &info),
                   "magma_dtrtri_gpu:4");
  EXPECT_COMPLAINT(
      magma_dtrsm_m(1, MagmaRight, MagmaLower, MagmaTrans, MagmaUnit, 1, 2, 1, a, 1, a, 1),
      "magma_dtrsm_m:10");
}

}  // namespace
}  // namespace tephra::test::dense_tests
