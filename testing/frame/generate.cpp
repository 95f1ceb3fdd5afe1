#include "testing/frame/generate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

#include "testing/frame/dense.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/random.hpp"

namespace tephra::testing {
namespace {

template <Scalar T>
T from_real(double x) {
  return static_cast<Real<T>>(x);
}

template <Scalar T>
T times_power_of_two(T a, int exponent) {
  if constexpr (is_complex<T>) {
    return {std::ldexp(a.re, exponent), std::ldexp(a.im, exponent)};
  } else {
    return std::ldexp(a, exponent);
  }
}

/// Sets each real and imaginary part to `draw()`.
template <Scalar T, class Draw>
void fill_parts(HostMatrix<T> A, Draw draw) {
  for_each(A, [&](T& a, Index, Index) {
    a = static_cast<Real<T>>(draw());
    if constexpr (is_complex<T>) {
      a.im = static_cast<Real<T>>(draw());
    }
  });
}

/// Sets A(i, j) to `value(i - j)`.
template <Scalar T, class Value>
void fill_diagonals(HostMatrix<T> A, Value value) {
  for_each(A, [&](T& a, Index i, Index j) { a = from_real<T>(value(i - j)); });
}

/// The value at `position`, which runs from 0 for the first to 1 for the last.
double spectral_value(Spectrum spectrum, double position, double cond, Random& random) {
  switch (spectrum) {
    case Spectrum::rand:
      return random.uniform();
    case Spectrum::rands:
      return 2 * random.uniform() - 1;
    case Spectrum::randn:
      return random.normal();
    case Spectrum::logrand:
      return std::pow(cond, -random.uniform());
    case Spectrum::arith:
      return (1 - position) + position / cond;
    case Spectrum::geo:
      return std::pow(cond, -position);
    case Spectrum::cluster0:
      return position == 0 ? 1 : 1 / cond;
    case Spectrum::cluster1:
      break;
  }
  return position < 1 ? 1 : 1 / cond;
}

std::vector<double> spectrum(Index size, const Recipe& recipe, double cond, Random& random) {
  std::vector<double> values(size);
  const auto last = static_cast<double>(greater<Index>(size - 1, 1));
  for (Index i = 0; i < size; ++i) {
    values[i] = spectral_value(recipe.spectrum, static_cast<double>(i) / last, cond, random);
    if (recipe.kind == MatrixKind::poev) {
      values[i] = std::abs(values[i]);
    }
    if (recipe.kind == MatrixKind::heev && random.below(2) == 1) {
      values[i] = -values[i];
    }
  }
  if (recipe.reversed) {
    std::reverse(values.begin(), values.end());
  }
  return values;
}

template <Scalar T>
Dense<T> orthonormal_columns(Index rows, Index cols, Random& random) {
  Dense<T> Q(rows, cols);
  std::vector<T> tau(cols);
  fill_parts(Q.view(), [&] { return random.normal(); });
  lapack::geqrf(Q.view(), tau.data());
  lapack::ungqr(Q.view(), tau.data());
  return Q;
}

template <Scalar T>
void fill_from_spectrum(HostMatrix<T> A, const Recipe& recipe, double cond, Random& random) {
  const Index k = lesser(A.rows, A.cols);
  const std::vector<double> S = spectrum(k, recipe, cond, random);
  if (recipe.kind == MatrixKind::diag) {
    for_each(A, [&](T& a, Index i, Index j) { a = from_real<T>(i == j ? S[i] : 0); });
    return;
  }

  Dense<T> V = orthonormal_columns<T>(A.cols, k, random);
  Dense<T> U = recipe.hermitian() ? V : orthonormal_columns<T>(A.rows, k, random);
  for_each(U.view(), [&](T& u, Index, Index j) { u = u * static_cast<Real<T>>(S[j]); });
  lapack::gemm<T>(1, Op::none, U.view(), Op::adjoint, V.view(), 0, A);

  // The product is Hermitian only to rounding.
  if (recipe.hermitian()) {
    for_each(A, [&](T& a, Index i, Index j) {
      if (i <= j) {
        a = i == j ? T(real(a)) : conj(A(j, i));
      }
    });
  }
}

/// Puts in the zeros of `upper` or `holes`.
template <Scalar T>
void cut_out(HostMatrix<T> A, MatrixKind kind) {
  const Index middle = lesser(A.rows, A.cols) / 2;
  for_each(A, [&](T& a, Index i, Index j) {
    if (kind == MatrixKind::holes ? i == middle || j == middle
                                  : kind == MatrixKind::upper && i > j) {
      a = T(0);
    }
  });
}

template <Scalar T>
void make_dominant(HostMatrix<T> A) {
  const auto magnitude = [](T a) { return std::sqrt(abs2(widen(a))); };
  for (Index d = 0; d < lesser(A.rows, A.cols); ++d) {
    double row = 0;
    double column = 0;
    for (Index j = 0; j < A.cols; ++j) {
      row += magnitude(A(d, j));
    }
    for (Index i = 0; i < A.rows; ++i) {
      column += magnitude(A(i, d));
    }
    A(d, d) = from_real<T>(greater(row, column));
  }
}

template <Scalar T>
void rescale(HostMatrix<T> A, Scale scale) {
  using Limits = std::numeric_limits<Real<T>>;
  int exponent = normalizing_exponent(A);
  if (scale == Scale::ufl) {
    exponent += Limits::min_exponent - 1;
  }
  if (scale == Scale::small) {
    exponent += (Limits::min_exponent - 1) / 2;
  }
  if (scale == Scale::large) {
    exponent += Limits::max_exponent / 2;
  }
  if (scale == Scale::ofl) {
    int norm_exponent = 0;
    std::frexp(frobenius_norm(A), &norm_exponent);
    exponent = Limits::max_exponent - 2 - norm_exponent;
  }
  for_each(A, [&](T& a, Index, Index) { a = times_power_of_two(a, exponent); });
}

}  // namespace

template <Scalar T>
void generate(HostMatrix<T> A, const Recipe& recipe, std::uint64_t seed) {
  using R = Real<T>;
  if (recipe.hermitian() && A.rows != A.cols) {
    throw std::invalid_argument("a Hermitian matrix must be square");
  }
  if (A.rows == 0 || A.cols == 0) {
    return;
  }

  const double cond =
      recipe.cond != 0 ? recipe.cond : 1 / std::sqrt(double{std::numeric_limits<R>::epsilon()});
  Random random(seed);
  switch (recipe.kind) {
    case MatrixKind::zero:
      fill_diagonals(A, [](Index) { return 0; });
      break;
    case MatrixKind::ones:
      fill_diagonals(A, [](Index) { return 1; });
      break;
    case MatrixKind::identity:
      fill_diagonals(A, [](Index d) { return d == 0 ? 1 : 0; });
      break;
    case MatrixKind::jordan:
      fill_diagonals(A, [](Index d) { return d == 0 || d == 1 ? 1 : 0; });
      break;
    case MatrixKind::kronecker:
      fill_diagonals(A,
                     [&](Index d) { return d == 0 ? 1 + static_cast<double>(A.rows) / cond : 1; });
      break;
    case MatrixKind::outliers:
      fill_diagonals(A, [](Index) { return 1; });
      A(0, 0) = from_real<T>(1e-5);
      A(lesser(A.rows, A.cols) - 1, lesser(A.rows, A.cols) - 1) = from_real<T>(1e5);
      break;
    case MatrixKind::rand:
      fill_parts(A, [&] { return random.uniform<R>(); });
      break;
    case MatrixKind::rands:
    case MatrixKind::upper:
    case MatrixKind::holes:
      fill_parts(A, [&] { return 2 * random.uniform<R>() - 1; });
      cut_out(A, recipe.kind);
      break;
    case MatrixKind::randn:
      fill_parts(A, [&] { return random.normal(); });
      break;
    case MatrixKind::diag:
    case MatrixKind::svd:
    case MatrixKind::poev:
    case MatrixKind::heev:
      fill_from_spectrum(A, recipe, cond, random);
      break;
  }
  if (recipe.dominant) {
    make_dominant(A);
  }
  if (recipe.scale != Scale::none) {
    rescale(A, recipe.scale);
  }
}

#define INSTANTIATE(T) template void generate(HostMatrix<T>, const Recipe&, std::uint64_t);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
