// QR, LQ and least squares of one matrix, and the batch in host memory, through the C interface.
#include <algorithm>
#include <array>
#include <thread>
#include <utility>

#include "control/tuning/host_batch_table.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/qr_check.hpp"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/dense/sample.hpp"

/// T's member of a family that is named for orthogonal or unitary matrices: MAGMA_Q(gqr2).
#define MAGMA_Q(name) \
  testing::pick<T>(magma_sor##name, magma_dor##name, magma_cun##name, magma_zun##name)

namespace tephra::test::dense_tests {
namespace {

using testing::Dense;

template <class T>
class DenseQr : public ::testing::Test {};
TYPED_TEST_SUITE(DenseQr, Scalars);

constexpr int unused_workspace = 1000;

template <Scalar T>
auto* c_array(std::vector<T>& values) {
  return reinterpret_cast<Sample<T>::CType*>(values.data());
}

magma_trans_t c_trans(Op op) {
  return op == Op::none ? MagmaNoTrans : MagmaConjTrans;
}

template <Scalar T>
Dense<T> copy_of(HostMatrix<const T> A, Op op = Op::none) {
  Dense<T> copy = op == Op::none ? Dense<T>(A.rows, A.cols) : Dense<T>(A.cols, A.rows);
  testing::for_each(copy.view(),
                    [&](T& a, Index i, Index j) { a = op == Op::none ? A(i, j) : conj(A(j, i)); });
  return copy;
}

/// 2^exponent `found` is `expected`, to a few roundings in a problem of that condition.
template <Scalar T>
void expect_near(HostMatrix<const T> found, HostMatrix<const T> expected, double condition = 1,
                 int exponent = 0) {
  double error = 0;
  testing::for_each(expected, [&](T e, Index i, Index j) {
    error += abs2(testing::widen(found(i, j), exponent) - testing::widen(e));
  });
  EXPECT_LE(std::sqrt(error), condition * bound<T> * testing::frobenius_norm(expected));
}

template <Scalar T>
void scale(HostMatrix<T> A, int exponent) {
  testing::for_each(A, [&](T& a, Index, Index) {
    a = a * std::ldexp(Real<T>(1), exponent / 2) * std::ldexp(Real<T>(1), exponent - exponent / 2);
  });
}

/// QR, or LQ if `op` is the adjoint. Returns tau.
template <Scalar T>
std::vector<T> factor(Space where, Sample<T>& A, Op op = Op::none, Info expected = 0) {
  std::vector<T> tau(lesser(A.rows, A.cols), not_a_number<T>);
  Info info = -77;
  if (op == Op::none && where == Space::device) {
    MAGMA(geqrf_gpu)(A.rows, A.cols, A.place(where), A.ld, c_array(tau), nullptr, &info);
  } else {
    const auto routine = op == Op::none         ? MAGMA(geqrf)
                         : where == Space::host ? MAGMA(gelqf)
                                                : MAGMA(gelqf_gpu);
    routine(A.rows, A.cols, A.place(where), A.ld, c_array(tau), nullptr, unused_workspace, &info);
  }
  EXPECT_EQ(info, expected);
  return tau;
}

template <Scalar T>
void expect_qr(HostMatrix<const T> A, HostMatrix<const T> factors, const T* tau) {
  const auto errors = testing::qr_errors(A, factors, tau);
  const auto most = testing::qr_bounds(A.rows, A.cols, std::numeric_limits<Real<T>>::epsilon(), 10);
  EXPECT_LE(errors.residual, most.residual) << A.rows << " by " << A.cols;
  EXPECT_LE(errors.orthogonality, most.orthogonality) << A.rows << " by " << A.cols;
}

template <Scalar T>
std::vector<T> expect_factored(Space where, Sample<T>& A, Op op = Op::none) {
  const std::vector<T> tau = factor(where, A, op);
  expect_qr(copy_of(A.input(), op).cview(), copy_of(A.result(), op).cview(), tau.data());
  return tau;
}

TYPED_TEST(DenseQr, FactorsEveryShapeByColumnsAndByRows) {
  on_every_route([](Space where) {
    for (const auto& [m, n] :
         {std::pair{0, 3}, {3, 0}, {1, 1}, {8, 8}, {9, 9}, {35, 35}, {41, 17}, {5, 30}}) {
      Sample<TypeParam> A(m, n);
      expect_factored(where, A);
      expect_factored(where, A, Op::adjoint);
    }
  });
}

TYPED_TEST(DenseQr, FactorsOutOfCore) {
  using T = TypeParam;
  for (const auto& [m, n] : {std::pair{150, 70}, {45, 210}}) {
    Sample<T> A(m, n);
    short_of_memory<T>(m, n * 3 / 4, [&] { expect_factored(Space::host, A); });
  }
}

TEST(DenseQrCases, ZeroReflectorsAreTheIdentity) {
  using T = Complex<float>;
  Sample<T> hollow(40, 40);
  Sample<T> triangle(20, 20);
  std::fill_n(&hollow.edit()(0, 11), 40, 0);
  testing::for_each(triangle.edit(), [](T& a, Index i, Index j) { a = i > j ? 0 : real(a); });
  on_every_route([&](Space where) {
    EXPECT_TRUE(expect_factored(where, hollow)[11] == T(0));
    EXPECT_EQ(std::ranges::count(expect_factored(where, triangle), T(0)), 20);
  });
}

TEST(DenseQrCases, ColumnsKeepTheirOwnScales) {
  Sample<float> A(30, 26);
  Sample<float> scaled(30, 26);
  const auto exponent = [](Index j) { return std::array{-75, 0, 110}[j % 3]; };
  for (Index j = 0; j < 26; ++j) {
    scale(scaled.edit().columns(j, 1), exponent(j));
  }
  on_every_route([&](Space where) {
    const std::vector<float> tau = factor(where, scaled);
    Dense<float> factors = copy_of(scaled.result());
    for (Index j = 0; j < 26; ++j) {
      scale(factors.view().sub(0, j, j + 1, 1), -exponent(j));
    }
    expect_qr(A.input(), factors.cview(), tau.data());
  });
}

/// Reflectors from LAPACK. The fourth, if there is one, is the identity, over a huge vector.
template <Scalar T>
struct Householder {
  Householder(int m, int n, int k) : V(m, n), tau(k) {
    testing::lapack::geqrf(V.edit().columns(0, k), tau.data());
    if (k > 3) {
      tau[3] = 0;
      std::fill_n(&V.edit()(4, 3), m - 4, std::sqrt(std::numeric_limits<Real<T>>::max()));
    }
  }

  Sample<T> V;
  std::vector<T> tau;
};

TYPED_TEST(DenseQr, FormsQ) {
  using T = TypeParam;
  for (const auto& [m, n, k] : {std::array{3, 0, 0}, {6, 5, 0}, {8, 8, 8}, {37, 33, 27}}) {
    Householder<T> Q(m, n, k);
    Dense<T> expected = copy_of(Q.V.input());
    testing::lapack::ungqr(expected.view(), Q.tau.data(), k);
    on_every_route([&](Space where) {
      auto* const A = Q.V.place(where);
      EXPECT_EQ(where == Space::host
                    ? MAGMA_Q(gqr2)(m, n, k, A, Q.V.ld, c_array(Q.tau), nullptr)
                    : MAGMA_Q(gqr_gpu)(m, n, k, A, Q.V.ld, c_array(Q.tau), nullptr, 0, nullptr),
                0);
      expect_near(Q.V.result(), expected.cview());
    });
  }
}

template <Scalar T>
Info multiply(Space where, Side side, Op op, Householder<T>& Q, Sample<T>& C) {
  const auto call = [&](auto routine, auto... rest) {
    return routine(side == Side::left ? MagmaLeft : MagmaRight, c_trans(op), C.rows, C.cols,
                   Q.V.cols, Q.V.place(where), Q.V.ld, c_array(Q.tau), C.place(where), C.ld,
                   nullptr, unused_workspace, rest..., nullptr);
  };
  return where == Space::host ? call(MAGMA_Q(mqr))
         : op == Op::none     ? call(MAGMA_Q(mqr_gpu), nullptr, 0)
                              : call(MAGMA_Q(mqr2_gpu));
}

template <Scalar T>
void expect_multiplied(Space where, Side side, Op op, int order, int k, int vectors) {
  Householder<T> Q(order, k, k);
  Sample<T> C(side == Side::left ? order : vectors, side == Side::left ? vectors : order);
  Dense<T> expected = copy_of(C.input());
  Dense<T> V = copy_of(Q.V.input());
  testing::lapack::unmqr(side, op, V.view(), Q.tau.data(), expected.view());
  EXPECT_EQ(multiply(where, side, op, Q, C), 0);
  expect_near(C.result(), expected.cview());
  EXPECT_TRUE(Q.V.unchanged());
}

TYPED_TEST(DenseQr, AppliesQFromEitherSide) {
  on_every_route([](Space where) {
    for (const Side side : {Side::left, Side::right}) {
      for (const Op op : {Op::none, Op::adjoint}) {
        expect_multiplied<TypeParam>(where, side, op, 31, 27, 5);
        expect_multiplied<TypeParam>(where, side, op, 3, 0, 2);
        expect_multiplied<TypeParam>(where, side, op, 3, 2, 0);
      }
    }
  });
}

TEST(DenseQrCases, AppliesAQThatDoesNotFit) {
  short_of_memory<double>(
      128, 45, [] { expect_multiplied<double>(Space::host, Side::left, Op::adjoint, 128, 50, 2); });
  const Setting route("MAGMA_ROUTE", "cpu");
  expect_multiplied<float>(Space::host, Side::left, Op::none, 270, 260, 2);
  expect_multiplied<float>(Space::host, Side::right, Op::none, 270, 260, 2);
}

template <Scalar T>
Info solve(Space where, Op op, Sample<T>& A, Sample<T>& B) {
  const auto gels = where == Space::host ? MAGMA(gels) : MAGMA(gels_gpu);
  return gels(c_trans(op), A.rows, A.cols, B.cols, A.place(where), A.ld, B.place(where), B.ld,
              nullptr, 1, nullptr);
}

/// op(A) X = B, with LAPACK's solution.
template <Scalar T>
struct LeastSquares {
  LeastSquares(Op trans, int m, int n, int nrhs)
      : op(trans),
        unknowns(op == Op::none ? n : m),
        A(m, n, MatrixKind::svd),
        B(greater(m, n), nrhs),
        expected(copy_of(B.input())) {
    Dense<T> factors = copy_of(A.input());
    EXPECT_EQ(testing::lapack::gels(op, factors.view(), expected.view()), 0);
  }

  /// After A was multiplied by 2^a, and B by 2^b.
  void expect_solved(int a = 0, int b = 0) {
    const HostMatrix<const T> found = B.result();
    expect_near(found, expected.cview().sub(0, 0, unknowns, B.cols), 50, a - b);
    expect_near(found.tail(unknowns, 0), expected.cview().tail(unknowns, 0), 50, -b);
  }

  Op op;
  int unknowns;
  Sample<T> A;
  Sample<T> B;
  Dense<T> expected;
};

TYPED_TEST(DenseQr, SolvesTallAndWideSystemsAndTheirAdjoints) {
  for (const Op op : {Op::none, Op::adjoint}) {
    for (const auto& [m, n, nrhs] :
         {std::array{29, 19, 3}, {19, 29, 3}, {7, 7, 20}, {0, 4, 2}, {4, 0, 2}, {4, 3, 0}}) {
      LeastSquares<TypeParam> problem(op, m, n, nrhs);
      on_every_route([&](Space where) {
        EXPECT_EQ(solve(where, op, problem.A, problem.B), 0);
        problem.expect_solved();
      });
    }
  }
}

TYPED_TEST(DenseQr, SolvesFromTheFactors) {
  using T = TypeParam;
  LeastSquares<T> problem(Op::none, 29, 19, 3);
  Sample<T>& A = problem.A;
  on_every_route([&](Space where) {
    std::vector<T> tau(19);
    MAGMA(geqrf2_gpu)(29, 19, A.place(Space::device), A.ld, c_array(tau), nullptr);
    // The size that PyTorch passes, and the least.
    const int nb = magma_get_dgeqrf_nb(29, 19);
    const int lwork = where == Space::host ? (10 + nb) * (3 + nb) + 3 * nb : 1;
    EXPECT_EQ(
        MAGMA(geqrs_gpu)(29, 19, 3, A.data(), A.ld, c_array(tau), nullptr,
                         problem.B.place(Space::device), problem.B.ld, nullptr, lwork, nullptr),
        0);
    problem.expect_solved();
  });
}

TEST(DenseQrCases, RescalesNearOverflowAndUnderflow) {
  for (const auto& [a, b] : {std::pair{128, 127}, {-112, -110}, {0, 120}, {115, 40}}) {
    for (const auto& [m, n] : {std::pair{17, 10}, {10, 17}}) {
      LeastSquares<float> problem(Op::none, m, n, 2);
      scale(problem.A.edit(), a);
      scale(problem.B.edit(), b);
      on_every_route([&](Space where) {
        EXPECT_EQ(solve(where, Op::none, problem.A, problem.B), 0);
        problem.expect_solved(a, b);
      });
    }
  }
}

TEST(DenseQrCases, DividesByASubnormalDiagonal) {
  Sample<float> A(12, 12, MatrixKind::identity);
  Sample<float> B(12, 1, MatrixKind::ones);
  A.edit()(9, 9) = B.edit()(9, 0) = 1e-40F;
  on_every_route([&](Space where) {
    EXPECT_EQ(solve(where, Op::none, A, B), 0);
    testing::for_each(B.result(), [](float x, Index, Index) { EXPECT_NEAR(x, 1, 1e-4); });
  });
}

TEST(DenseQrCases, ReportsAZeroDiagonalButSolvesAZeroMatrix) {
  Sample<double> tall(20, 14);
  Sample<double> wide(14, 20);
  Sample<double> zero(20, 14, MatrixKind::zero);
  Sample<double> poisoned(20, 14, MatrixKind::zero);
  Sample<double> B(20, 2);
  for (Index i = 0; i < 20; ++i) {
    tall.edit()(i, 10) = wide.edit()(10, i) = 0;
  }
  poisoned.edit()(0, 0) = not_a_number<double>;
  on_every_route([&](Space where) {
    for (Sample<double>* A : {&tall, &wide}) {
      EXPECT_EQ(solve(where, Op::none, *A, B), 11);
      EXPECT_TRUE(B.unchanged());
    }
    EXPECT_EQ(solve(where, Op::none, zero, B), 0);
    EXPECT_EQ(testing::frobenius_norm(B.result()), 0);
    solve(where, Op::none, poisoned, B);
    EXPECT_NE(testing::frobenius_norm(B.result()), 0);
  });
}

TEST(DenseQrCases, NoMemoryOnAForcedRouteLeavesTheInput) {
  const Setting route("MAGMA_ROUTE", "gpu");
  const Setting width("MAGMA_BLOCK_SIZE", 8);
  Householder<double> Q(20, 20, 20);
  Sample<double> B(20, 2);
  scale(Q.V.edit().columns(0, 1), 1000);
  const ScratchLimit limit(512);
  for (const Space where : {Space::host, Space::device}) {
    factor(where, Q.V, Op::none, MAGMA_ERR_DEVICE_ALLOC);
    EXPECT_TRUE(Q.V.unchanged());
    EXPECT_EQ(solve(where, Op::none, Q.V, B), MAGMA_ERR_DEVICE_ALLOC);
    EXPECT_TRUE(Q.V.unchanged() && B.unchanged());
    EXPECT_EQ(multiply(where, Side::left, Op::none, Q, B), MAGMA_ERR_DEVICE_ALLOC);
    EXPECT_TRUE(B.unchanged());
  }
}

TEST(DenseQrCases, TheCpuTakesHostMatricesThatDoNotFit) {
  const Setting route("MAGMA_ROUTE", "");
  const Setting cap("MAGMA_DEVICE_MEMORY_KB", 1);
  Sample<float> A(512, 512, MatrixKind::identity);
  Sample<float> B(512, 1);
  ASSERT_NE(tuning::dense_plan(tuning::Algorithm::geqrf, Space::host, 512, 512).route,
            tuning::Route::cpu);
  EXPECT_EQ(std::ranges::count(factor(Space::host, A), 0), 512);
  EXPECT_EQ(std::ranges::count(factor(Space::host, A, Op::adjoint), 0), 512);
  A.edit()(7, 7) = 2;
  EXPECT_EQ(solve(Space::host, Op::none, A, B), 0);
  EXPECT_EQ(B.result()(7, 0), B.input()(7, 0) / 2);
}

TEST(DenseQrCases, ThreadsGetTheSameBits) {
  const Setting width("MAGMA_BLOCK_SIZE", 8);
  const Setting route("MAGMA_ROUTE", "hybrid");
  Sample<double> first(33, 33);
  Sample<double> second(33, 33);
  {
    const std::jthread other([&] { factor(Space::host, second); });
    expect_factored(Space::host, first);
  }
  expect_near(second.result(), first.result(), 0);
}

TEST(DenseQrCases, QueriesNeedNoArraysAndRoundUp) {
  constexpr int odd = (1 << 24) + 1;
  constexpr int most = std::numeric_limits<int>::max();
  float size = 0;
  EXPECT_EQ(magma_sgeqrf_ooc(1, odd, nullptr, 1, nullptr, &size, -1, nullptr), 0);
  EXPECT_EQ(size, odd + 1);
  EXPECT_EQ(magma_sgelqf(5, 9, nullptr, 5, nullptr, &size, -1, nullptr), 0);
  EXPECT_EQ(size, 5);
  magma_sormqr(MagmaRight, MagmaTrans, 7, 3, 2, nullptr, 3, nullptr, nullptr, 7, &size, -1,
               nullptr);
  EXPECT_EQ(size, 7);
  magma_sgels(MagmaTrans, most, most, most, nullptr, most, nullptr, most, &size, -1, nullptr);
  EXPECT_EQ(size, 1 << 30);
}

TEST(DenseQrCases, BadArgumentsAreNamed) {
  double a[4] = {1, 2, 3, 4};
  Info info = 0;
  EXPECT_COMPLAINT(magma_dgeqrf(2, 2, a, 2, a, a, 1, &info), "magma_dgeqrf:7");
  EXPECT_COMPLAINT(magma_dgeqrf(2, 2, a, 2, a, nullptr, -1, &info), "magma_dgeqrf:6");
  EXPECT_COMPLAINT(magma_dgeqrf2_gpu(2, 2, a, 2, nullptr, &info), "magma_dgeqrf2_gpu:5");
  EXPECT_COMPLAINT(magma_dgelqf_gpu(2, 2, a, 1, a, a, 2, &info), "magma_dgelqf_gpu:4");
  EXPECT_COMPLAINT(magma_dorgqr2(1, 2, 1, a, 2, a, &info), "magma_dorgqr2:2");
  EXPECT_COMPLAINT(magma_dormqr(MagmaLeft, MagmaTrans, 2, 1, 3, a, 2, a, a, 2, a, 1, &info),
                   "magma_dormqr:5");
  EXPECT_COMPLAINT(magma_dormqr2_gpu(MagmaLeft, MagmaTrans, 2, 1, 1, a, 2, a, a, 1, a, 2, &info),
                   "magma_dormqr2_gpu:10");
  EXPECT_COMPLAINT(magma_zgels(MagmaTrans, 0, 0, 0, nullptr, 1, nullptr, 1, nullptr, 1, &info),
                   "magma_zgels:1");
  EXPECT_COMPLAINT(magma_dgels_gpu(MagmaNoTrans, 1, 2, 1, a, 1, a, 1, a, 1, &info),
                   "magma_dgels_gpu:8");
  EXPECT_COMPLAINT(magma_dgeqrs_gpu(1, 2, 1, a, 1, a, a, a, 2, a, 1, &info), "magma_dgeqrs_gpu:2");
  EXPECT_COMPLAINT(magma_dgeqrf_batched_hybrid(2, 1, a, 2, 1, a, 1, &info, 2),
                   "magma_dgeqrf_batched_hybrid:5");
  EXPECT_COMPLAINT(magma_dgeqrf_batched_hybrid(2, 1, a, 2, 2, a, 0, &info, 2),
                   "magma_dgeqrf_batched_hybrid:7");
  EXPECT_EQ(a[0], 1);
}

/// A strided batch, with NaN between its matrices and between its vectors tau.
template <Scalar T>
struct StridedProblem {
  StridedProblem(int rows, int cols, int matrices, int lda, int step)
      : m(rows),
        n(cols),
        count(matrices),
        ld(lda),
        stride(step),
        input(stride * count + Index{ld} * n, not_a_number<T>) {
    for (Index b = 0; b < count; ++b) {
      testing::generate(HostMatrix<T>{&input[b * stride], m, n, ld}, MatrixKind::rands, b);
    }
  }

  /// Returns the factored array.
  std::vector<T> expect_factored(Memory kind = Memory::pageable) const {
    using CType = Sample<T>::CType;
    const int k = lesser(m, n);
    const auto nans = [](const std::vector<T>& values) {
      return std::ranges::count_if(values, [](T a) { return std::isnan(real(a)); });
    };
    std::vector<T> found = input;
    const Buffer<T> pinned(input, Memory::pinned);
    std::vector<T> tau((k + 1) * Index{count}, not_a_number<T>);
    std::vector<Info> info(count, -77);
    T* const A = kind == Memory::pinned ? pinned.data() : found.data();
    EXPECT_EQ(MAGMA(geqrf_batched_hybrid)(m, n, reinterpret_cast<CType*>(A), ld, stride,
                                          c_array(tau), k + 1, info.data(), count),
              0);
    std::copy_n(A, kind == Memory::pinned ? found.size() : 0, found.begin());
    for (Index b = 0; b < count; ++b) {
      expect_qr<T>({&input[b * stride], m, n, ld}, {&found[b * stride], m, n, ld},
                   &tau[b * (k + 1)]);
    }
    EXPECT_EQ(std::ranges::count(info, 0), count);
    EXPECT_EQ(nans(found), nans(input));
    EXPECT_EQ(nans(tau), count);
    return found;
  }

  int m;
  int n;
  int count;
  int ld;
  Index stride;
  std::vector<T> input;
};

TYPED_TEST(DenseQr, FactorsAHostBatchInAnyLayout) {
  for (const char* route : routes) {
    SCOPED_TRACE(route);
    const Setting forced("MAGMA_ROUTE", route);
    for (const auto& [m, n, count, ld, stride] : {std::array{7, 5, 11, 8, 43},
                                                  {4, 6, 9, 4, 25},
                                                  {3, 3, 5, 15, 3},
                                                  {6, 6, 1, 6, 0},
                                                  {0, 3, 2, 1, 3},
                                                  {3, 3, 0, 3, 9}}) {
      const StridedProblem<TypeParam> problem(m, n, count, ld, stride);
      problem.expect_factored(Memory::pageable);
      problem.expect_factored(Memory::pinned);
    }
  }
}

TEST(DenseQrCases, AHostBatchStreamsThroughLittleMemoryAndRepeats) {
  const Setting cap("MAGMA_DEVICE_MEMORY_KB", 32);
  const ScratchLimit limit(32 << 10);
  const StridedProblem<double> many(8, 8, 101, 8, 64);
  for (const char* route : {"gpu", "hybrid"}) {
    const Setting forced("MAGMA_ROUTE", route);
    const std::vector<double> first = many.expect_factored(Memory::pageable);
    const std::vector<double> second = many.expect_factored(Memory::pinned);
    EXPECT_TRUE(std::equal(first.begin(), first.end() - 64, second.begin()));
    // These go out of core, where copies from pinned memory do not wait by themselves.
    StridedProblem<double>(90, 50, 2, 90, 4500).expect_factored(Memory::pinned);
  }
}

TEST(DenseQrCases, AHostBatchWithoutDeviceMemoryGoesToTheCoresUnlessForced) {
  const ScratchLimit limit(0);
  const StridedProblem<float> problem(2048, 4, 32, 2048, 8192);
  static_assert(tuning::host_batch_plan(2048, 4, 32).route != tuning::Route::cpu);
  const Setting unforced("MAGMA_ROUTE", "");
  problem.expect_factored();

  const Setting forced("MAGMA_ROUTE", "hybrid");
  std::vector<float> ones(40, 1);
  std::vector<float> tau(20);
  std::vector<Info> info(10);
  EXPECT_EQ(magma_sgeqrf_batched_hybrid(2, 2, ones.data(), 2, 4, tau.data(), 2, info.data(), 10),
            MAGMA_ERR_DEVICE_ALLOC);
  EXPECT_EQ(std::ranges::count(ones, 1), 40);
}

}  // namespace
}  // namespace tephra::test::dense_tests
