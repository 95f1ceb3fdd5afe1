// The LDL routines and pivoted QR through the C interface, against the CPU's LAPACK.
#include <algorithm>
#include <array>
#include <numeric>

#include "control/vendor/lapack_pivoted.hpp"
#include "testing/frame/cholesky_check.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/dense/sample.hpp"
#include "testing/unit/support/queue.hpp"

/// T's member of a family that is symmetric if real and Hermitian if complex.
#define HERMITIAN(name) \
  testing::pick<T>(magma_ssy##name, magma_dsy##name, magma_che##name, magma_zhe##name)

using FortranHetrf = void(const char*, const int*, void*, const int*, int*, void*, const int*, int*,
                          std::size_t);
extern "C" FortranHetrf ssytrf_, dsytrf_, chetrf_, zhetrf_;

namespace tephra::test::dense_tests {
namespace {

using testing::Dense;
using testing::Recipe;
using testing::Scale;
using Counts = std::vector<int>;
using Numbers = std::vector<Info>;

constexpr std::array both_triangles{Uplo::lower, Uplo::upper};

/// The device's algorithm, in panels of some width.
struct OnDevice {
  explicit OnDevice(long nb) : width("MAGMA_BLOCK_SIZE", nb) {}

  Setting route{"MAGMA_ROUTE", "gpu"};
  Setting width;
};

bool is_stored(Uplo uplo, Index i, Index j) {
  return uplo == Uplo::lower ? i >= j : i <= j;
}

template <Scalar T>
Dense<T> copy_of(HostMatrix<const T> A) {
  Dense<T> copy(A.rows, A.cols);
  testing::for_each(copy.view(), [&](T& a, Index i, Index j) { a = A(i, j); });
  return copy;
}

/// The elements of a triangle of A that are further from B's than `tolerance`, relative to B's.
template <Scalar T>
int mismatches(Uplo uplo, HostMatrix<const T> A, HostMatrix<const T> B, double tolerance) {
  int count = 0;
  testing::for_each(A, [&](T a, Index i, Index j) {
    const bool near = abs2(a - B(i, j)) <= tolerance * tolerance * (1 + abs2(B(i, j)));
    count += is_stored(uplo, i, j) && !near ? 1 : 0;
  });
  return count;
}

/// With no workspace this is LAPACK's unblocked algorithm, which is right on singular matrices too.
template <Scalar T>
Info reference_hetrf(Uplo uplo, HostMatrix<T> A, Info* ipiv) {
  const auto letter = static_cast<char>(uplo);
  const auto n = static_cast<int>(A.rows);
  const auto ld = static_cast<int>(greater<Index>(A.ld, 1));
  const int one = 1;
  T work{};
  int info = 0;
  testing::pick<T>(ssytrf_, dsytrf_, chetrf_, zhetrf_)(&letter, &n, A.data, &ld, ipiv, &work, &one,
                                                       &info, 1);
  return info;
}

/// A Hermitian matrix that is stored in one triangle, and what the LDL routines make of it.
template <Scalar T>
struct Hermitian {
  Hermitian(Uplo triangle, int order, MatrixKind kind = MatrixKind::rands)
      : uplo(triangle), n(order), A(n, n, kind), ipiv(n, -77) {
    A.keep_only(uplo);
    for (int i = 0; i < n; ++i) {
      at(i, i) = real(at(i, i));
    }
  }

  T& at(int i, int j) { return is_stored(uplo, i, j) ? A.edit()(i, j) : A.edit()(j, i); }

  Info factor(Space where = Space::device) {
    const auto hetrf = where == Space::host ? HERMITIAN(trf) : HERMITIAN(trf_gpu);
    Info info = -77;
    hetrf(c_uplo(uplo), n, A.place(where), A.ld, ipiv.data(), &info);
    return info;
  }

  Info factor_nopiv() {
    Info info = -77;
    HERMITIAN(trf_nopiv_gpu)(c_uplo(uplo), n, A.place(Space::device), A.ld, &info);
    return info;
  }

  void expect_lapacks_factors(Space where = Space::device) {
    Dense<T> expected = copy_of(A.input());
    Numbers pivots(n);
    EXPECT_EQ(factor(where), reference_hetrf(uplo, expected.view(), pivots.data()));
    EXPECT_EQ(ipiv, pivots);
    EXPECT_EQ(mismatches(uplo, A.result(), expected.cview(), n * n * bound<T>), 0) << n;
  }

  void expect_solution(Sample<T>& B) {
    EXPECT_LE(testing::hermitian_solve_residual(uplo, A.input(), B.input(), B.result()), bound<T>);
  }

  void expect_to_solve(Sample<T>& B, Info* pivots) {
    const TestQueue queue;
    Info info = -77;
    HERMITIAN(trs_gpu)(c_uplo(uplo), n, B.cols, A.data(), A.ld, pivots, B.place(Space::device),
                       B.ld, &info, queue);
    EXPECT_EQ(info, 0);
    expect_solution(B);
  }

  Counts inertia(bool pivoted = true) {
    const auto of_blocks = testing::pick<T>(magmablas_ssiinertia, magmablas_dsiinertia,
                                            magmablas_cheinertia, magmablas_zheinertia);
    const auto of_diagonal = testing::pick<T>(magmablas_sdiinertia, magmablas_ddiinertia,
                                              magmablas_cdiinertia, magmablas_zdiinertia);
    const TestQueue queue;
    const Buffer<int> counts(Counts(3, -77));
    EXPECT_EQ(pivoted
                  ? of_blocks(c_uplo(uplo), n, A.data(), A.ld, ipiv.data(), counts.data(), queue)
                  : of_diagonal(n, A.data(), A.ld, counts.data(), queue),
              0);
    return counts.download();
  }

  Uplo uplo;
  int n;
  Sample<T> A;
  Numbers ipiv;
};

template <class T>
class Ldl : public ::testing::Test {};
TYPED_TEST_SUITE(Ldl, Scalars);

TYPED_TEST(Ldl, LeavesLapacksPivotsAndFactors) {
  for (const Uplo uplo : both_triangles) {
    for (const int n : {0, 1, 2, 9, 37}) {
      Hermitian<TypeParam> H(uplo, n);
      on_every_route([&](Space where) { H.expect_lapacks_factors(where); });
    }
    // With panels this narrow, pivots straddle them, and gemm has a share in the update.
    for (const int nb : {1, 2, 3, 128}) {
      const OnDevice device(nb);
      Hermitian<TypeParam> H(uplo, 70);
      H.expect_lapacks_factors();
      EXPECT_GT(std::ranges::count_if(H.ipiv, [](Info p) { return p < 0; }), 10);
    }
  }
}

TEST(LargeLdl, IsSharedAmongBlocksAndAmongTurnsOfAThread) {
  const OnDevice device(64);
  for (const Uplo uplo : both_triangles) {
    Hermitian<double>(uplo, 530).expect_lapacks_factors();
  }
}

// Column 0 meets the last, and every pair after it has to go there for its partner too.
TYPED_TEST(Ldl, BreaksTiesAndReadsRepeatedPivotsAsLapackDoes) {
  using T = TypeParam;
  const OnDevice device(3);
  for (const Uplo uplo : both_triangles) {
    Hermitian<T> ring(uplo, 12, MatrixKind::zero);
    for (int i = 1; i < 12; i += 2) {
      ring.at(i, (i + 1) % 12) = 2;
    }
    ring.expect_lapacks_factors();
    EXPECT_EQ(std::ranges::count(ring.ipiv, ring.ipiv[0]), 12);
    EXPECT_EQ(ring.inertia(), (Counts{6, 6, 0}));
    Sample<T> B(12, 2);
    ring.expect_to_solve(B, ring.ipiv.data());

    Hermitian<T> ties(uplo, 5, MatrixKind::ones);
    ties.at(0, 0) = ties.at(4, 4) = 0;
    ties.expect_lapacks_factors();
  }
}

TYPED_TEST(Ldl, SolvesWithPivotsInAnyMemoryAndOnlyReadsTheFactors) {
  using T = TypeParam;
  for (const Uplo uplo : both_triangles) {
    for (const auto [n, nrhs, nb] :
         {std::array{0, 1, 8}, {5, 0, 8}, {37, 1, 1}, {37, 5, 8}, {37, 2, 64}, {3, 4096, 2}}) {
      const OnDevice device(nb);
      Hermitian<T> H(uplo, n);
      Sample<T> B(n, nrhs);
      ASSERT_EQ(H.factor(), 0);
      const Dense<T> factors = copy_of(H.A.result());
      H.expect_to_solve(B, H.ipiv.data());
      H.expect_to_solve(B, Buffer(H.ipiv, n > 5 ? Memory::device : Memory::pinned).data());
      EXPECT_EQ(mismatches(uplo, H.A.result(), factors.cview(), 0), 0);
    }
  }
}

TYPED_TEST(Ldl, SolvesHostMatrices) {
  using T = TypeParam;
  for (const Uplo uplo : both_triangles) {
    Hermitian<T> H(uplo, 37);
    Sample<T> B(37, 3);
    const auto hesv = [&] {
      Info info = -77;
      return HERMITIAN(sv)(c_uplo(uplo), H.n, B.cols, H.A.place(Space::host), H.A.ld, H.ipiv.data(),
                           B.place(Space::host), B.ld, &info);
    };
    short_of_memory<T>(37, 20, [&] {
      EXPECT_EQ(hesv(), MAGMA_ERR_DEVICE_ALLOC);
      EXPECT_TRUE(H.A.unchanged() && B.unchanged());
    });
    const OnDevice device(8);
    EXPECT_EQ(hesv(), 0);
    H.expect_solution(B);
    for (int i = 0; i < H.n; ++i) {
      H.at(i, 20) = 0;
    }
    EXPECT_GT(hesv(), 0);
    EXPECT_TRUE(B.unchanged());
  }
}

TYPED_TEST(Ldl, FinishesASingularMatrixAndKeepsANan) {
  using T = TypeParam;
  const OnDevice device(4);
  for (const Uplo uplo : both_triangles) {
    Hermitian<T> large(uplo, 67, MatrixKind::ones);
    for (const char* route : {"cpu", "gpu"}) {
      const Setting forced("MAGMA_ROUTE", route);
      large.expect_lapacks_factors();
    }

    Hermitian<T> ones(uplo, 11, MatrixKind::ones);
    EXPECT_GT(ones.factor(), 0);
    EXPECT_EQ(ones.inertia(), (Counts{1, 0, 10}));
    EXPECT_EQ(ones.factor_nopiv(), 2);
    EXPECT_EQ(ones.inertia(false), (Counts{1, 0, 10}));

    Hermitian<T> H(uplo, 11);
    H.at(7, 2) = not_a_number<T>;
    EXPECT_GE(H.factor(), 0);
    EXPECT_TRUE(std::ranges::all_of(H.ipiv, [](Info p) { return p != 0 && std::abs(p) <= 11; }));
    EXPECT_GT(H.inertia()[2], 0);
    EXPECT_EQ(H.factor_nopiv(), 8);
  }
}

TYPED_TEST(Ldl, DividesBySubnormalAndHugePivots) {
  using T = TypeParam;
  using Limits = std::numeric_limits<Real<T>>;
  if (!backend().runs_kernels()) {
    GTEST_SKIP() << "LAPACK takes reciprocals";
  }
  const OnDevice device(2);
  for (const Real<T> scale : {Limits::min() / 1024, Limits::max() / 1024}) {
    // One pivot of each order, and x = (1 1 1).
    Hermitian<T> H(Uplo::lower, 3, MatrixKind::ones);
    testing::for_each(H.A.edit(), [=](T& a, Index, Index) { a = a * scale; });
    H.at(2, 1) = 3 * scale;
    Sample<T> B(3, 1);
    B.edit()(0, 0) = 3 * scale;
    B.edit()(1, 0) = B.edit()(2, 0) = 5 * scale;
    EXPECT_EQ(H.factor(), 0);
    EXPECT_EQ(H.ipiv, (Numbers{1, -3, -3}));
    EXPECT_EQ(H.inertia(), (Counts{2, 1, 0}));
    Info info = -77;
    HERMITIAN(trs_gpu)(MagmaLower, 3, 1, H.A.data(), H.A.ld, H.ipiv.data(), B.place(Space::device),
                       B.ld, &info, nullptr);
    testing::for_each(B.result(), [](T x, Index, Index) { EXPECT_EQ(x, T(1)); });
  }
}

TYPED_TEST(Ldl, FactorsASaddlePointMatrixWithAndWithoutPivoting) {
  using T = TypeParam;
  for (const Uplo uplo : both_triangles) {
    for (const auto [n, nb] : {std::array{0, 8}, {1, 8}, {37, 1}, {37, 8}, {45, 40}}) {
      const OnDevice device(nb);
      Hermitian<T> H(uplo, n);
      for (int i = 0; i < n; ++i) {
        H.at(i, i) = static_cast<Real<T>>(i < n / 3 ? -2 * n : 2 * n);
        if constexpr (is_complex<T>) {
          H.at(i, i).im = 7;
        }
      }
      const Counts signs{n - n / 3, n / 3, 0};
      EXPECT_EQ(H.factor(), 0);
      EXPECT_EQ(H.inertia(), signs);
      EXPECT_EQ(H.factor_nopiv(), 0);
      EXPECT_EQ(H.inertia(false), signs);

      // Pivoting leaves such a matrix in its order, so LAPACK's L is the L, or U^H, wanted here.
      const HostMatrix<const T> factors = H.A.result();
      Dense<T> expected(n, n);
      Dense<T> got(n, n);
      testing::for_each(expected.view(), [&](T& a, Index i, Index j) {
        a = uplo == Uplo::lower ? H.A.input()(i, j) : conj(H.A.input()(j, i));
        got(i, j) = uplo == Uplo::lower ? factors(i, j) : conj(factors(j, i));
      });
      EXPECT_EQ(reference_hetrf(Uplo::lower, expected.view(), H.ipiv.data()), 0);
      EXPECT_EQ(mismatches(Uplo::lower, got.cview(), expected.cview(), bound<T>), 0);

      Sample<T> B(n, 3);
      Info info = -77;
      HERMITIAN(trs_nopiv_gpu)(c_uplo(uplo), n, 3, H.A.data(), H.A.ld, B.place(Space::device), B.ld,
                               &info);
      EXPECT_EQ(info, 0);
      H.expect_solution(B);
    }
  }
}

/// A matrix, and what geqp3 makes of it.
template <Scalar T>
struct Pivoted {
  using CType = Sample<T>::CType;

  Pivoted(int rows, int cols, const Recipe& recipe = {}) : m(rows), n(cols), A(m, n), pins(n) {
    testing::generate(A.edit(), recipe, m + n);
  }

  Info factor(Space where = Space::device) {
    const bool host = where == Space::host;
    jpvt = pins;
    tau.assign(lesser(m, n), not_a_number<T>);
    const Buffer<T> on_device(tau);
    const int lwork = (n + 1) * magma_get_dgeqp3_nb(m, n) + (is_complex<T> ? 0 : 2 * n);
    Info info = -77;
    const auto call = [&](auto... rwork) {
      (host ? MAGMA(geqp3) : MAGMA(geqp3_gpu))(
          m, n, A.place(where), A.ld, jpvt.data(),
          reinterpret_cast<CType*>(host ? tau.data() : on_device.data()), nullptr, lwork, rwork...,
          &info);
    };
    if constexpr (is_complex<T>) {
      call(nullptr);
    } else {
      call();
    }
    tau = host ? tau : on_device.download();
    return info;
  }

  void expect_factors(Space where = Space::device) {
    ASSERT_EQ(factor(where), 0);
    Numbers all(n);
    std::iota(all.begin(), all.end(), 1);
    ASSERT_TRUE(std::ranges::is_permutation(jpvt, all));
    Dense<T> permuted(m, n);
    testing::for_each(permuted.view(),
                      [&](T& a, Index i, Index j) { a = A.input()(i, jpvt[j] - 1); });
    const testing::QrErrors errors = testing::qr_errors(permuted.cview(), A.result(), tau.data());
    EXPECT_LE(errors.residual, 2 * bound<T>) << m << " by " << n;
    EXPECT_LE(errors.orthogonality, 10 * bound<T>) << m << " by " << n;
  }

  void expect_lapacks_order() {
    Dense<T> factors = copy_of(A.input());
    Numbers order = pins;
    lapack::geqp3(factors.view(), order.data(), std::vector<T>(n).data());
    EXPECT_EQ(jpvt, order);
  }

  /// No column has more left at a step than the one that was taken.
  void expect_greedy_order() {
    const HostMatrix<const T> R = A.result();
    const int shift = testing::normalizing_exponent(A.input());
    const auto square = [&](Index i, Index j) { return abs2(testing::widen(R(i, j), shift)); };
    for (int j = 1; j < n; ++j) {
      double left = 0;
      for (int k = lesser(j, m - 1); k >= 0; --k) {
        left += square(k, j);
        ASSERT_LE(left, 1.02 * square(k, k)) << "column " << j << " at step " << k;
      }
    }
  }

  int m;
  int n;
  Sample<T> A;
  Numbers pins;
  Numbers jpvt;
  std::vector<T> tau;
};

template <class T>
class PivotedQr : public ::testing::Test {};
TYPED_TEST_SUITE(PivotedQr, Scalars);

TYPED_TEST(PivotedQr, TakesLapacksColumnsInEveryShape) {
  const OnDevice device(8);
  for (const auto [m, n] : {std::array{1, 1}, {1, 5}, {5, 1}, {21, 21}, {37, 16}, {11, 26}}) {
    Pivoted<TypeParam> P(m, n);
    P.expect_factors();
    P.expect_lapacks_order();
  }
  for (const auto [m, n] : {std::array{0, 0}, {0, 3}, {3, 0}, {10, 9}}) {
    Pivoted<TypeParam> P(m, n);
    on_every_route([&](Space where) { P.expect_factors(where); });
  }
}

TEST(LargePivotedQr, IsSharedAmongBlocksAndAmongTurnsOfAThread) {
  const OnDevice device(40);
  for (const auto [m, n] : {std::array{600, 42}, {4200, 3}, {2, 600}}) {
    Pivoted<double> P(m, n);
    P.expect_factors();
    P.expect_lapacks_order();
  }
}

TYPED_TEST(PivotedQr, PutsPinnedColumnsFirst) {
  const OnDevice device(4);
  for (const auto [m, n, every] : {std::array{20, 17, 3}, {4, 17, 3}, {9, 6, 1}, {6, 9, 8}}) {
    Pivoted<TypeParam> P(m, n);
    for (int j = n - 1; j >= 0; j -= every) {
      P.pins[j] = j % 2 == 0 ? 1 : -5;
    }
    for (const Space where : {Space::host, Space::device}) {
      P.expect_factors(where);
      P.expect_lapacks_order();
    }
  }
}

TYPED_TEST(PivotedQr, RevealsRankAtAnyScale) {
  using T = TypeParam;
  using testing::Spectrum;
  const OnDevice device(8);
  const double cond = 1 / std::numeric_limits<Real<T>>::epsilon();
  for (const Recipe& recipe :
       {Recipe{.kind = MatrixKind::zero}, Recipe{.kind = MatrixKind::identity},
        Recipe{.kind = MatrixKind::kronecker, .cond = std::sqrt(cond) * 100},
        Recipe{.kind = MatrixKind::svd, .spectrum = Spectrum::geo, .cond = cond},
        Recipe{.kind = MatrixKind::svd, .spectrum = Spectrum::cluster0, .cond = cond},
        Recipe{.scale = Scale::ufl}, Recipe{.scale = Scale::small}, Recipe{.scale = Scale::large},
        Recipe{.scale = Scale::ofl}}) {
    Pivoted<T> P(19, 15, recipe);
    P.expect_factors();
    P.expect_greedy_order();
  }

  // The squares of one column overflow, and those of another underflow.
  Pivoted<T> P(19, 15);
  testing::for_each(P.A.edit(), [](T& a, Index, Index j) {
    a = a * std::ldexp(Real<T>(1), static_cast<int>(j - 7) * (sizeof(Real<T>) == 4 ? 14 : 120));
  });
  P.expect_factors();
  EXPECT_TRUE(std::ranges::is_sorted(P.jpvt, std::greater{}));
}

TYPED_TEST(PivotedQr, KeepsANan) {
  const OnDevice device(4);
  Pivoted<TypeParam> P(12, 9);
  P.A.edit()(4, 6) = not_a_number<TypeParam>;
  EXPECT_EQ(P.factor(), 0);
  Dense<TypeParam> factors(12, 9);
  magma_getmatrix(12, 9, sizeof(TypeParam), P.A.data(), P.A.ld, factors.view().data, 12,
                  TestQueue());
  EXPECT_FALSE(testing::all_finite(factors.view()));
  EXPECT_EQ(std::accumulate(P.jpvt.begin(), P.jpvt.end(), 0), 45);
}

TEST(PivotedInterface, AnswersQueriesAndRunsOnAQueue) {
  Info info = -77;
  Info host_bytes = -1;
  Info device_bytes = -1;
  EXPECT_EQ(magma_zgeqp3_expert_gpu_work(1 << 30, 1 << 30, nullptr, 0, nullptr, nullptr, nullptr,
                                         &host_bytes, nullptr, &device_bytes, &info, nullptr),
            0);
  EXPECT_EQ((Numbers{info, host_bytes, device_bytes}), (Numbers{0, 0, 16}));

  constexpr int n = 1 << 24;
  float size = 0;
  EXPECT_EQ(magma_sgeqp3(9, n, nullptr, 9, nullptr, nullptr, &size, -1, &info), 0);
  EXPECT_GE(static_cast<double>(size), 3.0 * n + 1);

  Pivoted<double> P(12, 9);
  P.expect_factors();
  const Dense<double> expected = copy_of(P.A.result());
  std::vector<double> tau(9);
  EXPECT_EQ(magma_dgeqp3_expert_gpu_work(12, 9, P.A.place(Space::device), P.A.ld, P.pins.data(),
                                         tau.data(), nullptr, &host_bytes, nullptr, &device_bytes,
                                         &info, TestQueue()),
            0);
  EXPECT_EQ(P.pins, P.jpvt);
  EXPECT_EQ(tau, P.tau);
  EXPECT_EQ(mismatches(Uplo::upper, P.A.result(), expected.cview(), 0), 0);
}

TEST(PivotedInterface, ReachesElementsPastTwoToThe31) {
  constexpr Info n = 34;
  constexpr Info ld = 1 << 26;
  std::optional<Buffer<float>> wide;
  try {
    wide.emplace(Index{ld} * n);
  } catch (const Error&) {
    GTEST_SKIP() << "needs 9 GB";
  }
  const OnDevice device(8);
  const TestQueue queue;
  // Gives `call` the input with that leading dimension, and expects the result that A has.
  const auto expect_the_same = [&](Uplo part, Sample<float>& A, const std::function<Info()>& call) {
    Dense<float> got(n, n);
    magma_ssetmatrix(n, n, A.input().data, A.ld, wide->data(), ld, queue);
    EXPECT_EQ(call(), 0);
    magma_sgetmatrix(n, n, wide->data(), ld, got.view().data, n, queue);
    EXPECT_EQ(mismatches(part, got.cview(), A.result(), 100 * bound<float>), 0);
  };
  Info info = 0;
  Hermitian<float> H(Uplo::upper, n);
  H.factor();
  expect_the_same(H.uplo, H.A, [&] {
    return magma_ssytrf_gpu(MagmaUpper, n, wide->data(), ld, H.ipiv.data(), &info);
  });
  Pivoted<float> P(n, n);
  P.factor();
  expect_the_same(Uplo::upper, P.A, [&] {
    return magma_sgeqp3_gpu(n, n, wide->data(), ld, P.pins.data(), P.tau.data(), nullptr, 0, &info);
  });
}

TEST(PivotedInterface, NamesAnIllegalArgument) {
  double a[9] = {};
  Info p[3] = {};
  Info info = 0;
  const auto L = MagmaLower;
  EXPECT_COMPLAINT(magma_dsytrf(MagmaFull, 3, a, 3, p, &info), "magma_dsytrf:1");
  EXPECT_COMPLAINT(magma_dsytrf(L, 3, a, 2, p, &info), "magma_dsytrf:4");
  EXPECT_COMPLAINT(magma_dsytrf_gpu(L, 3, a, 3, nullptr, &info), "magma_dsytrf_gpu:5");
  EXPECT_COMPLAINT(magma_dsysv(L, 3, -1, a, 3, p, a, 3, &info), "magma_dsysv:3");
  EXPECT_COMPLAINT(magma_dsytrs_gpu(L, 3, 1, a, 3, p, a, 2, &info, nullptr), "magma_dsytrs_gpu:8");
  EXPECT_COMPLAINT(magma_dsytrf_nopiv_gpu(L, -1, a, 3, &info), "magma_dsytrf_nopiv_gpu:2");
  EXPECT_COMPLAINT(magma_dsytrs_nopiv_gpu(L, 3, 1, a, 3, a, 2, &info), "magma_dsytrs_nopiv_gpu:7");
  EXPECT_COMPLAINT(magmablas_dsiinertia(L, 3, a, 3, p, nullptr, nullptr), "magmablas_dsiinertia:6");
  EXPECT_COMPLAINT(magmablas_ddiinertia(3, a, 2, p, nullptr), "magmablas_ddiinertia:3");
  EXPECT_COMPLAINT(magma_dgeqp3(3, 3, a, 3, p, a, a, 9, &info), "magma_dgeqp3:8");
  EXPECT_COMPLAINT(magma_dgeqp3_gpu(3, 3, a, 2, p, a, a, 99, &info), "magma_dgeqp3_gpu:4");
  EXPECT_EQ(info, -4);
}

TEST(PivotedInterface, LeavesTheInputWhenMemoryRunsOut) {
  if (!backend().runs_kernels()) {
    GTEST_SKIP() << "LAPACK needs no device memory";
  }
  const OnDevice device(8);
  Hermitian<double> H(Uplo::lower, 37);
  Pivoted<double> P(900, 37);
  P.pins[20] = P.pins[30] = 1;
  // The least limit that is enough lets all but the largest allocation succeed before it.
  const auto squeeze = [](Sample<double>& A, const std::function<Info()>& factor) {
    int failures = 0;
    for (std::size_t bytes = 64;; bytes += bytes / 4, ++failures) {
      const ScratchLimit limit(bytes);
      if (factor() != MAGMA_ERR_DEVICE_ALLOC) {
        break;
      }
      EXPECT_TRUE(A.unchanged()) << bytes;
    }
    EXPECT_GT(failures, 0);
  };
  squeeze(H.A, [&] { return H.factor(); });
  squeeze(H.A, [&] { return H.factor_nopiv(); });
  squeeze(P.A, [&] {
    const Info info = P.factor();
    EXPECT_EQ(P.jpvt == P.pins, info != 0);
    return info;
  });
}

}  // namespace
}  // namespace tephra::test::dense_tests
