// The BLAS and the auxiliary routines on one matrix, through the C interface.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "control/vendor/device_blas.hpp"
#include "testing/unit/api/xerbla.hpp"
#include "testing/unit/blas/oracle.hpp"
#include "testing/unit/support/queue.hpp"
#include "testing/unit/support/scratch_limit.hpp"
#if defined(MAGMA_HAVE_CUDA)
#include "testing/unit/support/gpu.hpp"
#endif

// These call the routine of the test's precision.
#define EITHER(single, wide, ...) (is_single() ? single(__VA_ARGS__) : wide(__VA_ARGS__))
#define REAL(prefix, name, ...) EITHER(prefix##s##name, prefix##d##name, __VA_ARGS__)
#define COMPLEX(prefix, name, ...) EITHER(prefix##c##name, prefix##z##name, __VA_ARGS__)
#define PAIR(real, complex, ...)                      \
  (is_real() ? REAL(magma_, real, __VA_ARGS__, queue) \
             : COMPLEX(magma_, complex, __VA_ARGS__, queue))
#define BLAS(name, ...) PAIR(name, name, __VA_ARGS__)
#define HELPER(name, ...) \
  (is_real() ? REAL(magmablas_, name, __VA_ARGS__) : COMPLEX(magmablas_, name, __VA_ARGS__))
#define WITH_LD(A) At{A}, (A).ld()

namespace tephra::test::blas {
namespace {

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double inf = std::numeric_limits<double>::infinity();
constexpr Number alpha{0.75, -0.5};
constexpr Number beta{-1.25, 0.25};
constexpr std::array ops{Op::none, Op::transpose, Op::adjoint};
constexpr std::array triangles{Uplo::lower, Uplo::upper};
constexpr std::array parts{Uplo::lower, Uplo::upper, Uplo::full};
constexpr std::array increments{1, 3, -1, -2};
constexpr std::array norms{MagmaMaxNorm, MagmaOneNorm, MagmaInfNorm, MagmaFrobeniusNorm};

/// Pairs of alpha and beta. Whatever has a zero for its factor is NaN.
constexpr std::array<std::pair<Number, Number>, 5> factors{
    {{alpha, beta}, {alpha, 0}, {0, beta}, {0, 0}, {0, 1}}};

// NOLINTBEGIN(google-explicit-constructor): these stand in for arguments of any precision.
struct As {
  Number x;

  operator float() const { return static_cast<float>(x.real()); }
  operator double() const { return x.real(); }
  operator magmaFloatComplex() const { return {*this, As{x.imag()}}; }
  operator magmaDoubleComplex() const { return {x.real(), x.imag()}; }
};

struct At {
  const Operand& A;

  template <class T>
  operator T*() const {
    return A.first<std::remove_const_t<T>>();
  }
};
// NOLINTEND(google-explicit-constructor)

template <class Pair>
Number number(Pair z) {
  return {z.x, z.y};
}

magma_trans_t c(Op op) {
  return op == Op::none ? MagmaNoTrans : op == Op::transpose ? MagmaTrans : MagmaConjTrans;
}
magma_uplo_t c(Uplo uplo) {
  return uplo == Uplo::full ? MagmaFull : uplo == Uplo::lower ? MagmaLower : MagmaUpper;
}
magma_side_t c(Side side) {
  return side == Side::left ? MagmaLeft : MagmaRight;
}
magma_diag_t c(Diag diag) {
  return diag == Diag::unit ? MagmaUnit : MagmaNonUnit;
}

Number at(const Operand& A, Index i, Index j) {
  return A.initial()[A.place(0, Op::none, i, j)];
}

/// The norms of A, in the order of `norms`.
std::array<double, 4> norms_of(const Operand& A) {
  std::vector<long double> rows(A.rows(0, Op::none) + 1);
  std::vector<long double> columns(A.cols(0, Op::none) + 1);
  double largest = 0;
  long double squares = 0;
  for (Index j = 0; j < A.cols(0, Op::none); ++j) {
    for (Index i = 0; i < A.rows(0, Op::none); ++i) {
      const double size = std::abs(at(A, i, j));
      rows[i] += size;
      columns[j] += size;
      largest = std::max(largest, size);
      squares += static_cast<long double>(size) * size;
    }
  }
  return {largest, static_cast<double>(std::ranges::max(columns)),
          static_cast<double>(std::ranges::max(rows)), static_cast<double>(std::sqrt(squares))};
}

class DenseBlas : public ::testing::TestWithParam<Precision> {
 protected:
  using Element = std::function<Number(Index, Index)>;

  static bool is_single() { return GetParam() == Precision::s || GetParam() == Precision::c; }
  static bool is_real() { return GetParam() == Precision::s || GetParam() == Precision::d; }
  static double epsilon() { return is_single() ? 0x1p-23 : 0x1p-52; }
  /// The largest power of two. Its reciprocal is subnormal.
  static double huge() { return is_single() ? 0x1p127 : 0x1p1023; }

  /// cuBLAS takes a complex array only if it is aligned to a whole element.
  static Placement placement() {
    return is_real() || backend().name() != "cuda" ? Placement::skewed : Placement::aligned;
  }

  /// Random, or NaN if its factor is zero.
  static Operand matrix(Info m, Info n, Op op = Op::none, Number factor = 1) {
    Operand A(GetParam(), op, {m}, {n}, placement());
    return std::move(factor == 0.0 ? A.scale(nan) : A);
  }
  static Operand vector(Info n, Info inc, Number factor = 1) {
    Operand x(GetParam(), {n}, inc, placement());
    return std::move(factor == 0.0 ? x.scale(nan) : x);
  }
  static Operand matrix_of(Info m, Info n, const Element& element) {
    return std::move(
        matrix(m, n).change([&](Number, Index, Index i, Index j) { return element(i, j); }));
  }
  static Operand identity(Info n) {
    return matrix_of(n, n, [](Index i, Index j) { return i == j ? 1 : 0; });
  }

  /// The Hermitian matrix that a triangle of A stands for.
  static Operand hermitian(const Operand& A, Uplo uplo, Info n) {
    return matrix_of(n, n, [&](Index i, Index j) {
      const bool stored = (uplo == Uplo::lower) == (i > j);
      return i == j ? at(A, i, i).real() : stored ? at(A, i, j) : std::conj(at(A, j, i));
    });
  }

  /// The oracle has vectors as rows, so it takes op(A) x as x^T op(A)^T.
  static std::pair<Triangle, Operand> from_the_right(Triangle t, const Operand& A, Info n) {
    const Op op = t.op == Op::none ? Op::transpose : Op::none;
    return {Triangle{Side::right, t.uplo, op, t.diag}, matrix_of(n, n, [&](Index i, Index j) {
              return t.op == Op::adjoint ? std::conj(at(A, i, j)) : at(A, i, j);
            })};
  }

  double lange(magma_norm_t norm, Info m, Info n, const Operand& A) {
    return HELPER(lange, norm, m, n, WITH_LD(A), nullptr, 0, queue);
  }
  double nrm2(Info n, const Operand& x) {
    return is_real() ? REAL(magma_, nrm2, n, WITH_LD(x), queue)
                     : EITHER(magma_scnrm2, magma_dznrm2, n, WITH_LD(x), queue);
  }
  Info iamax(Info n, const Operand& x) {
    return is_real() ? REAL(magma_i, amax, n, WITH_LD(x), queue)
                     : COMPLEX(magma_i, amax, n, WITH_LD(x), queue);
  }

  /// Solves with each triangle, whose elements are `scale` times numbers near 1.
  void expect_solves(Info m, Info n, double scale) {
    for (const Triangle t : every_triangle()) {
      const Info order = t.side == Side::left ? m : n;
      const double size = t.diag == Diag::unit ? 1 : scale;
      Operand A = matrix(order, order);
      Operand B = matrix(m, n);
      A.make_dominant().scale(size).keep(t.uplo, t.diag);
      B.scale(size);
      BLAS(trsm, c(t.side), c(t.uplo), c(t.op), c(t.diag), m, n, As{2}, WITH_LD(A), WITH_LD(B));
      EXPECT_EQ(trsm_fault(t, 2, A, B), "");

      Operand x = vector(order, t.side == Side::left ? 1 : -2);
      x.scale(size);
      BLAS(trsv, c(t.uplo), c(t.op), c(t.diag), order, WITH_LD(A), WITH_LD(x));
      const auto [turned, same] = from_the_right(t, A, order);
      EXPECT_EQ(trsm_fault(turned, 1, same, x), "");
    }
  }

  TestQueue queue;
};

INSTANTIATE_TEST_SUITE_P(, DenseBlas,
                         ::testing::Values(Precision::s, Precision::d, Precision::c, Precision::z));

TEST_P(DenseBlas, ChangesVectors) {
  const Operand one = identity(1);
  for (const Info n : {0, 1, 37}) {
    for (const Info incx : increments) {
      for (const Info incy : increments) {
        const Operand x = vector(n, incx);
        Operand y = vector(n, incy);
        BLAS(axpy, n, As{alpha}, WITH_LD(x), WITH_LD(y));
        EXPECT_EQ(update_fault({{{alpha, Op::none, &one, Op::none, &x}}, 1}, y), "");
        BLAS(copy, n, WITH_LD(x), WITH_LD(y));
        EXPECT_EQ(copy_fault(Uplo::full, Op::none, x, y), "");
        y = vector(n, incy);
        BLAS(swap, n, WITH_LD(x), WITH_LD(y));
        EXPECT_EQ(copy_fault(Uplo::full, Op::none, x, y) + copy_fault(Uplo::full, Op::none, y, x),
                  "");
      }
      const Operand x = vector(n, incx);
      BLAS(axpy, n, As{0}, nullptr, 1, WITH_LD(x));
      BLAS(scal, -1, As{alpha}, WITH_LD(x));
      BLAS(scal, n, As{alpha}, WITH_LD(x));
      EXPECT_EQ(update_fault({{}, incx > 0 ? alpha : 1}, x), "");
    }
  }
  const Operand y = vector(5, 2);
  BLAS(copy, 5, At{one}, 0, WITH_LD(y));
  EXPECT_EQ(fill_fault(Uplo::full, 1, 1, y), "");
}

TEST_P(DenseBlas, MeasuresVectors) {
  for (const Info n : {0, 1, 37}) {
    for (const Info inc : increments) {
      const Operand x = vector(n, inc);
      const Operand y = vector(n, 2);
      Number plain = 0;
      Number conjugated = 0;
      for (Index i = 0; i < n; ++i) {
        plain += at(x, 0, i) * at(y, 0, i);
        conjugated += std::conj(at(x, 0, i)) * at(y, 0, i);
      }
      const auto expect = [&](Number found, Number wanted) {
        EXPECT_LE(std::abs(found - wanted), 2 * n * epsilon());
      };
      if (is_real()) {
        expect(REAL(magma_, dot, n, WITH_LD(x), WITH_LD(y), queue), plain);
      } else if (is_single()) {
        expect(number(magma_cdotu(n, WITH_LD(x), WITH_LD(y), queue)), plain);
        expect(number(magma_cdotc(n, WITH_LD(x), WITH_LD(y), queue)), conjugated);
      } else {
        expect(number(magma_zdotu(n, WITH_LD(x), WITH_LD(y), queue)), plain);
        expect(number(magma_zdotc(n, WITH_LD(x), WITH_LD(y), queue)), conjugated);
      }
      expect(nrm2(n, x), inc > 0 ? norms_of(x)[3] : 0);
      EXPECT_EQ(iamax(n, x) == 0, n == 0 || inc < 0);
    }
  }
  for (const double scale : {huge() / 64, 64 / huge()}) {
    Operand x = vector(37, 2);
    x.scale(scale);
    EXPECT_NEAR(nrm2(37, x) / norms_of(x)[3], 1, 8 * epsilon());
  }
  Operand x = vector(37, 2);
  x.set(0, 0, 5, {-3, 3}).set(0, 0, 20, 5).set(0, 0, 30, {5, 1});
  EXPECT_EQ(iamax(37, x), is_real() ? 21 : 6);
  EXPECT_TRUE(std::isnan(nrm2(37, x.set(0, 0, 9, nan))));
}

TEST_P(DenseBlas, MultipliesVectors) {
  for (const auto& [a, b] : factors) {
    for (const auto& [m, n] : {std::pair{13, 7}, {1, 1}, {0, 3}, {3, 0}}) {
      for (const Info inc : increments) {
        const Operand x = vector(n, inc, a);
        for (const Op op : ops) {
          const Operand A = matrix(m, n, op, a);
          const Operand y = vector(m, 2 - 3 * inc, n == 0 ? 1 : b);
          BLAS(gemv, c(op), op == Op::none ? m : n, op == Op::none ? n : m, As{a}, WITH_LD(A),
               WITH_LD(x), As{b}, WITH_LD(y));
          EXPECT_EQ(update_fault({{{a, op, &A, Op::transpose, &x}}, b, Uplo::full, false, true}, y),
                    "");
        }
        for (const Uplo uplo : triangles) {
          Operand A = matrix(n, n, Op::none, a);
          const Operand H = hermitian(A.keep(uplo), uplo, n);
          const Operand y = vector(n, -inc, b);
          PAIR(symv, hemv, c(uplo), n, As{a}, WITH_LD(A), WITH_LD(x), As{b}, WITH_LD(y));
          EXPECT_EQ(update_fault({{{a, Op::none, &x, Op::transpose, &H}}, b}, y), "");
        }
      }
    }
  }
}

TEST_P(DenseBlas, MultipliesMatrices) {
  for (const auto& [a, b] : factors) {
    for (const auto& [m, n, k] :
         {std::array{13, 7, 5}, {1, 1, 1}, {4, 3, 0}, {0, 3, 2}, {3, 0, 2}}) {
      for (const Op op_a : ops) {
        for (const Op op_b : ops) {
          const Operand A = matrix(m, k, op_a, a);
          const Operand B = matrix(k, n, op_b, a);
          const Operand C = matrix(m, n, Op::none, b);
          op_a == op_b ? HELPER(gemm, c(op_a), c(op_b), m, n, k, As{a}, WITH_LD(A), WITH_LD(B),
                                As{b}, WITH_LD(C), queue)
                       : BLAS(gemm, c(op_a), c(op_b), m, n, k, As{a}, WITH_LD(A), WITH_LD(B), As{b},
                              WITH_LD(C));
          EXPECT_EQ(update_fault({{{a, op_a, &A, op_b, &B}}, b}, C), "");
        }
      }
      for (const Side side : {Side::left, Side::right}) {
        for (const Uplo uplo : triangles) {
          const bool left = side == Side::left;
          Operand A = matrix(left ? m : n, left ? m : n, Op::none, a);
          const Operand H = hermitian(A.keep(uplo), uplo, left ? m : n);
          const Operand B = matrix(m, n, Op::none, a);
          const Operand C = matrix(m, n, Op::none, b);
          PAIR(symm, hemm, c(side), c(uplo), m, n, As{a}, WITH_LD(A), WITH_LD(B), As{b},
               WITH_LD(C));
          EXPECT_EQ(update_fault({{{a, Op::none, left ? &H : &B, Op::none, left ? &B : &H}}, b}, C),
                    "");
        }
      }
    }
  }
}

TEST_P(DenseBlas, UpdatesTriangles) {
  for (const auto& [a, b] : factors) {
    for (const auto& [n, k] : {std::pair{13, 5}, {1, 1}, {4, 0}, {0, 2}}) {
      for (const Uplo uplo : triangles) {
        for (const Op op : ops) {
          const Operand A = matrix(n, k, op, a);
          const Operand B = matrix(n, k, op, a);
          const auto flipped = [&](Op flip) { return op == Op::none ? flip : Op::none; };
          if (is_real() || op != Op::adjoint) {
            const Operand C = matrix(n, n, Op::none, b);
            BLAS(syrk, c(uplo), c(op), n, k, As{a}, WITH_LD(A), As{b}, WITH_LD(C));
            EXPECT_EQ(update_fault({{{a, op, &A, flipped(Op::transpose), &A}}, b, uplo}, C), "");
          }
          if (is_real() || op != Op::transpose) {
            const Op back = flipped(Op::adjoint);
            Operand C = matrix(n, n, Op::none, b);
            PAIR(syrk, herk, c(uplo), c(op), n, k, As{a}, WITH_LD(A), As{b}, WITH_LD(C));
            EXPECT_EQ(update_fault({{{a.real(), op, &A, back, &A}}, b.real(), uplo, true}, C), "");
            C = matrix(n, n, Op::none, b);
            PAIR(syr2k, her2k, c(uplo), c(op), n, k, As{a}, WITH_LD(A), WITH_LD(B), As{b},
                 WITH_LD(C));
            const Term other{std::conj(a), op, &B, back, &A};
            EXPECT_EQ(update_fault({{{a, op, &A, back, &B}, other}, b.real(), uplo, true}, C), "");
          }
        }
      }
    }
  }
}

TEST_P(DenseBlas, AppliesTriangles) {
  for (const auto& [m, n] : {std::pair{13, 7}, {1, 1}, {0, 3}}) {
    expect_solves(m, n, 1);
    for (const Triangle t : every_triangle()) {
      const Info order = t.side == Side::left ? m : n;
      Operand A = matrix(order, order);
      A.keep(t.uplo, t.diag);
      const Operand B = matrix(m, n);
      BLAS(trmm, c(t.side), c(t.uplo), c(t.op), c(t.diag), m, n, As{alpha}, WITH_LD(A), WITH_LD(B));
      EXPECT_EQ(trmm_fault(t, alpha, A, B), "");

      const Operand x = vector(order, t.side == Side::left ? 1 : -2);
      BLAS(trmv, c(t.uplo), c(t.op), c(t.diag), order, WITH_LD(A), WITH_LD(x));
      const auto [turned, same] = from_the_right(t, A, order);
      EXPECT_EQ(trmm_fault(turned, 1, same, x), "");
    }
  }
  const Operand B = matrix(5, 3, Op::none, 0);
  const Operand C = matrix(5, 3, Op::none, 0);
  BLAS(trmm, MagmaLeft, MagmaLower, MagmaTrans, MagmaUnit, 5, 3, As{0}, nullptr, 5, WITH_LD(B));
  BLAS(trsm, MagmaRight, MagmaUpper, MagmaTrans, MagmaUnit, 5, 3, As{0}, nullptr, 3, WITH_LD(C));
  EXPECT_EQ(fill_fault(Uplo::full, 0, 0, B) + fill_fault(Uplo::full, 0, 0, C), "");
}

TEST_P(DenseBlas, SolvesWithASubnormalDiagonalOnTheHost) {
  if (backend().runs_kernels()) {
    GTEST_SKIP() << "that is up to the vendor's trsm";
  }
  expect_solves(5, 4, 0.125 / huge());
}

TEST_P(DenseBlas, CopiesFillsAndAdds) {
  for (const auto& [m, n] : {std::pair{35, 11}, {5, 19}, {0, 3}, {3, 0}}) {
    const Operand A = matrix(m, n);
    for (const Uplo uplo : parts) {
      const Operand B = matrix(m, n);
      HELPER(lacpy, c(uplo), m, n, WITH_LD(A), WITH_LD(B), queue);
      EXPECT_EQ(copy_fault(uplo, Op::none, A, B), "");
      HELPER(laset, c(uplo), m, n, As{alpha}, As{beta}, WITH_LD(B), queue);
      EXPECT_EQ(fill_fault(uplo, alpha, beta, B), "");
    }
    const Operand I = identity(m);
    const Operand B = matrix(m, n);
    HELPER(geadd, m, n, As{0}, nullptr, A.ld(), WITH_LD(B), queue);
    HELPER(geadd, m, n, As{alpha}, WITH_LD(A), WITH_LD(B), queue);
    EXPECT_EQ(update_fault({{{alpha, Op::none, &I, Op::none, &A}}, 1}, B), "");

    const Operand AT = matrix(n, m);
    HELPER(transpose, m, n, WITH_LD(A), WITH_LD(AT), queue);
    EXPECT_EQ(copy_fault(Uplo::full, Op::transpose, A, AT), "");
    if (!is_real()) {
      COMPLEX(magmablas_, transpose_conj, m, n, WITH_LD(A), WITH_LD(AT), queue);
      EXPECT_EQ(copy_fault(Uplo::full, Op::adjoint, A, AT), "");
    }
  }
}

TEST_P(DenseBlas, ReflectsInPlace) {
  for (const Info n : {0, 1, 35}) {
    const Operand A = matrix(n, n);
    HELPER(transpose_inplace, n, WITH_LD(A), queue);
    EXPECT_EQ(copy_fault(Uplo::full, Op::transpose, A, A), "");
    for (const Uplo uplo : triangles) {
      Operand B = matrix(n, n);
      B.keep(uplo);
      HELPER(symmetrize, c(uplo), n, WITH_LD(B), queue);
      EXPECT_EQ(copy_fault(Uplo::full, Op::none, hermitian(B, uplo, n), B), "");
    }
  }
}

TEST_P(DenseBlas, ScalesByQuotientsOutOfRange) {
  const double big = huge() / 4;
  const double small = 0x1p30 / big;
  for (const auto& [from, to] : {std::pair{4.0, -2.0}, {small, big}, {-big, small}, {inf, 1.0}}) {
    for (const magma_type_t type : {MagmaFull, MagmaLower, MagmaUpper, MagmaHessenberg}) {
      const double unit = from == inf ? 1 : from;
      const Operand sizes = matrix(9, 11);
      const Operand A = matrix_of(9, 11, [&](Index i, Index j) { return at(sizes, i, j) * unit; });
      const Operand wanted = matrix_of(9, 11, [&](Index i, Index j) {
        const bool scaled = type == MagmaFull || (type == MagmaLower && i >= j) ||
                            (type != MagmaLower && i <= j + (type == MagmaUpper ? 0 : 1));
        return scaled ? at(A, i, j) / from * to : at(A, i, j);
      });
      Info info = -77;
      HELPER(lascl, type, 0, 0, As{from}, As{to}, 9, 11, WITH_LD(A), queue, &info);
      EXPECT_EQ(info, 0);
      EXPECT_EQ(copy_fault(Uplo::full, Op::none, wanted, A), "") << from << " to " << to;
    }
  }
}

TEST_P(DenseBlas, FindsNormsAtAnyScale) {
  for (const auto& [m, n] : {std::pair{70, 41}, {3, 1100}, {1100, 1}, {1, 1}, {0, 3}, {3, 0}}) {
    for (const double scale : {1.0, huge() / 2048, 1 / huge()}) {
      Operand A = matrix(m, n);
      const auto wanted = norms_of(A.scale(scale));
      for (int i = 0; i < 4; ++i) {
        EXPECT_NEAR(lange(norms[i], m, n, A), wanted[i], 16 * epsilon() * (wanted[i] + scale))
            << m << " by " << n << ", norm " << i;
      }
    }
  }
  for (const Uplo uplo : is_real() ? std::vector<Uplo>{} : std::vector{Uplo::lower, Uplo::upper}) {
    Operand A = matrix(41, 41);
    const auto wanted = norms_of(hermitian(A.keep(uplo).set(0, 7, 7, {1, nan}), uplo, 41));
    for (int i = 0; i < 4; ++i) {
      EXPECT_NEAR(COMPLEX(magmablas_, lanhe, norms[i], c(uplo), 41, WITH_LD(A), nullptr, 0, queue),
                  wanted[i], 16 * epsilon() * wanted[i]);
    }
  }
}

TEST_P(DenseBlas, NormsKeepNanAndInfinity) {
  for (const auto& [i, j] : {std::pair{0, 0}, {20, 33}, {39, 34}}) {
    Operand A = matrix(40, 35);
    A.set(0, 20, 20, -inf);
    for (const magma_norm_t norm : norms) {
      EXPECT_EQ(lange(norm, 40, 35, A), inf);
    }
    A.set(0, i, j, {nan, inf});
    for (const magma_norm_t norm : norms) {
      EXPECT_TRUE(std::isnan(lange(norm, 40, 35, A)));
    }
  }
}

TEST_P(DenseBlas, InterchangesTheRowsOfATranspose) {
  constexpr Info m = 150;
  constexpr Info k1 = 3;
  constexpr Info k2 = 140;
  for (const Info inci : increments) {
    std::vector<Info> ipiv(Index{k2} * std::abs(inci), -1);
    std::vector<Index> source(m);
    std::iota(source.begin(), source.end(), 0);
    for (Info step = k1; step <= k2; ++step) {
      const Index k = (inci > 0 ? step : k1 + k2 - step) - 1;
      ipiv[k * std::abs(inci)] = static_cast<Info>(k * k % m + 1);
      std::swap(source[k], source[k * k % m]);
    }
    const Operand AT = matrix(5, m);
    HELPER(laswp, 5, WITH_LD(AT), k1, k2, ipiv.data(), inci, queue);
    HELPER(laswp, 5, WITH_LD(AT), 2, 1, nullptr, inci, queue);
    std::ranges::fill(ipiv, -1);
    const auto moved = [&](Index i, Index j) { return at(AT, i, source[j]); };
    EXPECT_EQ(copy_fault(Uplo::full, Op::none, matrix_of(5, m, moved), AT), "");
  }
}

TEST_P(DenseBlas, ChangesPrecision) {
  if (is_single()) {
    GTEST_SKIP() << "double precision has both directions";
  }
  Operand A = matrix(35, 11);
  Operand S(is_real() ? Precision::s : Precision::c, Op::none, {35}, {11}, placement());
  const auto narrow = [&] {
    Info info = -77;
    is_real() ? magmablas_dlag2s(35, 11, WITH_LD(A), WITH_LD(S), queue, &info)
              : magmablas_zlag2c(35, 11, WITH_LD(A), WITH_LD(S), queue, &info);
    return info;
  };
  Operand rounded(S.precision(), Op::none, {35}, {11}, placement());
  A.set(0, 3, 3, std::numeric_limits<float>::max());
  rounded.change([&](Number, Index, Index i, Index j) { return at(A, i, j); });
  EXPECT_EQ(narrow(), 0);
  EXPECT_EQ(copy_fault(Uplo::full, Op::none, rounded, S), "");

  Info info = -77;
  is_real() ? magmablas_slag2d(35, 11, WITH_LD(S), WITH_LD(A), queue, &info)
            : magmablas_clag2z(35, 11, WITH_LD(S), WITH_LD(A), queue, &info);
  EXPECT_EQ(info, 0);
  EXPECT_EQ(copy_fault(Uplo::full, Op::none, rounded, A), "");

  A.set(0, 34, 10, is_real() ? Number(-1e39) : Number(0, -1e39));
  EXPECT_EQ(narrow(), 1);
  A.set(0, 34, 10, nan);
  EXPECT_EQ(narrow(), 0);
}

TEST(DenseBlasInterface, RefusesIllegalArguments) {
  const TestQueue q;
  const Operand A(Precision::z, Op::none, {4}, {4}, Placement::aligned);
  const At a{A};
  const As one{1};
  constexpr auto N = MagmaNoTrans;
  constexpr auto L = MagmaLower;
  constexpr auto U = MagmaUnit;
  const Info pivots[] = {2, 0};
  Info info = 0;
  EXPECT_COMPLAINT(magma_daxpy(2, 1, a, 1, a, 0, q), "magma_daxpy:6");
  EXPECT_COMPLAINT(magma_dcopy(2, nullptr, 1, a, 1, q), "magma_dcopy:2");
  EXPECT_COMPLAINT(magma_dswap(2, a, 0, a, 1, q), "magma_dswap:3");
  EXPECT_COMPLAINT(magma_ddot(2, a, 1, nullptr, 1, q), "magma_ddot:4");
  EXPECT_COMPLAINT(magma_dgemv(MagmaTrans, 3, 2, 1, a, 2, a, 1, 1, a, 1, q), "magma_dgemv:6");
  EXPECT_COMPLAINT(magma_dsymv(MagmaFull, 2, 1, a, 2, a, 1, 1, a, 1, q), "magma_dsymv:1");
  EXPECT_COMPLAINT(magma_dtrsv(L, N, U, 2, a, 2, a, 0, q), "magma_dtrsv:8");
  EXPECT_COMPLAINT(magma_dgemm(N, N, 2, 2, -1, 1, a, 2, a, 2, 1, a, 2, q), "magma_dgemm:5");
  EXPECT_COMPLAINT(magmablas_dgemm(N, MagmaTrans, 2, 3, 2, 1, a, 2, a, 2, 1, a, 2, q),
                   "magmablas_dgemm:10");
  EXPECT_COMPLAINT(magma_dsymm(MagmaRight, L, 2, 3, 1, a, 2, a, 2, 1, a, 2, q), "magma_dsymm:7");
  EXPECT_COMPLAINT(magma_zherk(L, MagmaTrans, 2, 2, 1, a, 2, 1, a, 2, q), "magma_zherk:2");
  EXPECT_COMPLAINT(magma_zsyrk(L, MagmaConjTrans, 2, 2, one, a, 2, one, a, 2, q), "magma_zsyrk:2");
  EXPECT_COMPLAINT(magma_dsyr2k(L, N, 2, 2, 1, a, 2, a, 2, 1, a, 1, q), "magma_dsyr2k:12");
  EXPECT_COMPLAINT(magma_dtrmm(MagmaLeft, L, N, U, 2, 2, 1, a, 2, nullptr, 2, q), "magma_dtrmm:10");
  EXPECT_COMPLAINT(magmablas_dgeadd(2, -1, 1, a, 2, a, 2, q), "magmablas_dgeadd:2");
  EXPECT_COMPLAINT(magmablas_dtranspose(2, 3, a, 2, a, 2, q), "magmablas_dtranspose:6");
  EXPECT_COMPLAINT(magmablas_dtranspose_inplace(-1, a, 2, q), "magmablas_dtranspose_inplace:1");
  EXPECT_COMPLAINT(magmablas_dsymmetrize(L, -1, a, 2, q), "magmablas_dsymmetrize:2");
  EXPECT_COMPLAINT(magmablas_dlaswp(2, a, 2, 1, 2, pivots, 1, q), "magmablas_dlaswp:6");
  EXPECT_COMPLAINT(magmablas_dlascl(L, 0, 0, 0, 1, 2, 2, a, 2, q, &info), "magmablas_dlascl:4");
  EXPECT_EQ(info, -4);
  EXPECT_COMPLAINT(magmablas_slag2d(2, 2, a, 2, a, 1, q, &info), "magmablas_slag2d:6");
  EXPECT_EQ(info, -6);
  EXPECT_COMPLAINT(EXPECT_EQ(magmablas_dlange(MagmaTwoNorm, 2, 2, a, 2, nullptr, 0, q), -1),
                   "magmablas_dlange:1");
  EXPECT_COMPLAINT(EXPECT_EQ(magmablas_zlanhe(MagmaOneNorm, L, 2, a, 1, nullptr, 0, q), -5),
                   "magmablas_zlanhe:5");
  const ScratchLimit limit(0);
  EXPECT_EQ(magmablas_dlange(MagmaMaxNorm, 2, 2, a, 2, nullptr, 0, q), MAGMA_ERR_DEVICE_ALLOC);
  EXPECT_EQ(change_fault(A), "");
}

TEST(DenseBlasInterface, Prints) {
  const TestQueue queue;
  const std::vector<double> numbers{1, -2.5, nan, 0, 1e5, nan};
  const Buffer<double> on_device(numbers);
  const magmaFloatComplex z{0.5, -2};
  magmablas_dlaset(MagmaFull, 1, 1, 0, 7, on_device.data(), 3, queue);
  ::testing::internal::CaptureStdout();
  magma_dprint(2, 2, numbers.data(), 3);
  magma_dprint_gpu(2, 1, on_device.data(), 3, queue);
  magma_cprint(1, 1, &z, 1);
  magma_sprint_gpu(0, 0, nullptr, 1, nullptr);
  EXPECT_EQ(::testing::internal::GetCapturedStdout(),
            "[\n   1.0000   0.0000\n  -2.5000 100000.0000\n];\n"
            "[\n   7.0000\n  -2.5000\n];\n[\n   0.5000-2.0000i\n];\n[\n];\n");
}

/// A product that is large enough for tensor cores, and tells whether they rounded its factors.
struct SingleProduct {
  static constexpr Info n = 128;
  Operand A{Precision::s, Op::none, {n}, {n}, Placement::aligned};
  Operand C{Precision::s, Op::none, {n}, {n}, Placement::aligned};

  [[nodiscard]] bool is_accurate() const {
    return update_fault({{{1, Op::none, &A, Op::none, &A}}, 0}, C).empty();
  }
};

TEST(DenseBlasInterface, ReducedAccuracyRoundsTheFactors) {
  const TestQueue queue;
  const SingleProduct product;
  const auto view = [](const Operand& A) {
    return Matrix<float>{At{A}, SingleProduct::n, SingleProduct::n, A.ld()};
  };
  for (const auto accuracy : {vendor::Accuracy::reduced, vendor::Accuracy::full}) {
    vendor::gemm<float>(*queue, Op::none, Op::none, 1, view(product.A), view(product.A), 0,
                        view(product.C), accuracy);
    const bool has_tf32 = backend().name() != "cuda" || queue->limits().arch >= 800;
    EXPECT_EQ(product.is_accurate(), accuracy == vendor::Accuracy::full || !has_tf32);
  }
}

#if defined(MAGMA_HAVE_CUDA)

using CudaDenseBlas = OnGpu;

TEST_F(CudaDenseBlas, IgnoresAndRestoresTheModesOfABorrowedHandle) {
  cublasHandle_t handle = nullptr;
  ASSERT_EQ(cublasCreate(&handle), CUBLAS_STATUS_SUCCESS);
  cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  magma_queue_t queue = nullptr;
  magma_queue_create_from_cuda(backend().current_device(), nullptr, handle, nullptr, &queue);

  const SingleProduct product;
  constexpr Info n = SingleProduct::n;
  magma_sgemm(MagmaNoTrans, MagmaNoTrans, n, n, n, 1, WITH_LD(product.A), WITH_LD(product.A), 0,
              WITH_LD(product.C), queue);
  EXPECT_TRUE(product.is_accurate());
  EXPECT_FLOAT_EQ(magma_snrm2(1, At{product.A}, 1, queue), std::abs(at(product.A, 0, 0)));

  cublasMath_t math{};
  cublasPointerMode_t pointers{};
  cublasGetMathMode(handle, &math);
  cublasGetPointerMode(handle, &pointers);
  EXPECT_EQ(math, CUBLAS_TF32_TENSOR_OP_MATH);
  EXPECT_EQ(pointers, CUBLAS_POINTER_MODE_DEVICE);
  magma_queue_destroy(queue);
  cublasDestroy(handle);
}

TEST_F(CudaDenseBlas, IsCapturedAndDoesNotWait) {
  constexpr Info n = 200;
  constexpr Triangle triangle{Side::left, Uplo::lower, Op::none, Diag::non_unit};
  const TestQueue queue;
  Operand A(Precision::d, Op::none, {n}, {n}, Placement::skewed);
  Operand B(Precision::d, Op::none, {n}, {5}, Placement::skewed);
  A.make_dominant();
  const auto work = [&] {
    const Info pivots[] = {2, 1};  // The second undoes the first.
    magmablas_dlaswp(n, WITH_LD(B), 1, 2, pivots, 1, queue);
    magmablas_dlascl(MagmaFull, 0, 0, 1, 2, n, 5, WITH_LD(B), queue, nullptr);
    magma_dtrsm(MagmaLeft, MagmaLower, MagmaNoTrans, MagmaNonUnit, n, 5, 2, WITH_LD(A), WITH_LD(B),
                queue);
  };
  Graph graph(queue->stream(), [&] {
    work();
    EXPECT_NE(error_output([&] { magma_dnrm2(n, At{B}, 1, queue); }), "");
  });
  EXPECT_EQ(change_fault(B), "");
  B.scale(3);
  graph.replay();
  EXPECT_EQ(trsm_fault(triangle, 4, A, B), "");

  B.scale(3);
  Gate gate(queue->stream());
  work();
  EXPECT_TRUE(gate.closed());
  gate.open();
  EXPECT_EQ(trsm_fault(triangle, 4, A, B), "");
}

TEST_F(CudaDenseBlas, KeepsAMisalignedArrayFromCublas) {
  const TestQueue queue;
  const Operand x(Precision::z, {5}, 1, Placement::skewed);
  EXPECT_NE(error_output([&] { magma_zscal(5, As{2}, WITH_LD(x), queue); }), "");
  EXPECT_EQ(change_fault(x), "");
}

#endif

}  // namespace
}  // namespace tephra::test::blas
