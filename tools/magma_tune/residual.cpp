#include "tools/magma_tune/residual.hpp"

#include <cmath>
#include <limits>
#include <utility>

namespace tephra::tuner {
namespace {

template <Scalar T>
using Wide = std::conditional_t<is_complex<T>, Complex<double>, double>;

template <Scalar T>
Wide<T> widened(T a) {
  if constexpr (is_complex<T>) {
    return {a.re, a.im};
  } else {
    return a;
  }
}

template <Scalar T>
using Column = std::vector<Wide<T>>;

/// Elements from 0.5 to 1.5, no two alike.
template <Scalar T>
Column<T> test_vector(Index n) {
  Column<T> x(n);
  for (Index j = 0; j < n; ++j) {
    x[j] = 0.5 + std::fmod(0.6180339887 * static_cast<double>(j), 1.0);
  }
  return x;
}

/// y += alpha A(:, j), in rows `first` to `last` - 1.
template <Scalar T>
void add_column(HostMatrix<T> A, Index j, Index first, Index last, Wide<T> alpha, Column<T>& y) {
  for (Index i = first; i < last; ++i) {
    y[i] += alpha * widened(A(i, j));
  }
}

/// A(:, j)^H x, from row `first` down.
template <Scalar T>
Wide<T> dot_column(HostMatrix<T> A, Index j, Index first, const Column<T>& x) {
  Wide<T> sum = 0;
  for (Index i = first; i < A.rows; ++i) {
    sum += conj(widened(A(i, j))) * x[i];
  }
  return sum;
}

template <Scalar T>
Column<T> times_upper(HostMatrix<T> A, const Column<T>& x) {
  Column<T> y(A.rows, 0);
  for (Index j = 0; j < A.cols; ++j) {
    add_column(A, j, 0, lesser(j + 1, A.rows), x[j], y);
  }
  return y;
}

template <Scalar T>
Column<T> times_qr(const Factors<T>& f, const Column<T>& x) {
  Column<T> y = times_upper(f.A, x);
  for (Index j = lesser(f.A.rows, f.A.cols) - 1; j >= 0; --j) {
    const Wide<T> weight = -widened(f.tau[j]) * (y[j] + dot_column(f.A, j, j + 1, y));
    y[j] += weight;
    add_column(f.A, j, j + 1, f.A.rows, weight, y);
  }
  return y;
}

/// Empty if a pivot is out of range.
template <Scalar T>
Column<T> times_lu(const Factors<T>& f, const Column<T>& x) {
  const Index k = lesser(f.A.rows, f.A.cols);
  Column<T> y = times_upper(f.A, x);
  for (Index j = k - 1; j >= 0; --j) {
    add_column(f.A, j, j + 1, f.A.rows, y[j], y);
  }
  for (Index j = k - 1; j >= 0; --j) {
    if (f.pivots[j] <= j || f.pivots[j] > f.A.rows) {
      return {};
    }
    std::swap(y[j], y[f.pivots[j] - 1]);
  }
  return y;
}

/// U diag(values) V^H x. With no values, they are ones, and U and V are lower triangles.
template <Scalar T>
Column<T> times_outer(HostMatrix<T> U, const Real<T>* values, HostMatrix<T> V, const Column<T>& x) {
  Column<T> y(U.rows, 0);
  for (Index j = 0; j < U.cols; ++j) {
    const Index top = values == nullptr ? j : 0;
    const double value = values == nullptr ? 1 : values[j];
    add_column(U, j, top, U.rows, dot_column(V, j, top, x) * value, y);
  }
  return y;
}

template <Scalar T>
Column<T> times_factors(Routine routine, const Factors<T>& f, const Column<T>& x) {
  switch (routine) {
    case Routine::geqrf_batched:
    case Routine::geqrf:
      return times_qr(f, x);
    case Routine::getrf_batched:
    case Routine::getrf:
      return times_lu(f, x);
    case Routine::syevd_batched:
      return times_outer(f.A, f.values, f.A, x);
    case Routine::gesvj_batched:
      return times_outer(f.A, f.values, f.V, x);
    default:
      return times_outer<T>(f.A, nullptr, f.A, x);
  }
}

}  // namespace

template <Scalar T>
Image::Image(Routine routine, HostMatrix<T> A) : routine_(routine) {
  const Column<T> x = test_vector<T>(A.cols);
  Column<T> y(A.rows, 0);
  for (Index j = 0; j < A.cols; ++j) {
    const Index top = takes_hermitian(routine) ? j + 1 : 0;
    add_column(A, j, top, A.rows, x[j], y);
    if (takes_hermitian(routine)) {
      y[j] += x[j] * double{real(A(j, j))} + dot_column(A, j, top, x);
    }
  }
  // Every column of a random matrix has nearly the same length, unless it is short.
  const Index sampled = lesser(A.cols, ceil_div<Index>(4096, A.rows));
  for (Index j = 0; j < sampled; ++j) {
    for (Index i = 0; i < A.rows; ++i) {
      norm_ += abs2(widened(A(i, j)));
    }
  }
  norm_ = std::sqrt(norm_ * static_cast<double>(A.cols) / static_cast<double>(sampled));
  image_.assign(y.begin(), y.end());
}

template <Scalar T>
bool Image::matches(const Factors<T>& factors) const {
  const Index k = lesser(factors.A.rows, factors.A.cols);
  const Column<T> y = times_factors(routine_, factors, test_vector<T>(factors.A.cols));
  double squares = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    squares += abs2(image_[i] - y[i]);
  }
  const double bound = static_cast<double>(32 + 2 * k) * std::numeric_limits<Real<T>>::epsilon();
  return !y.empty() && std::sqrt(squares) <= bound * norm_;
}

#define TEPHRA_INSTANTIATE(T)                    \
  template Image::Image(Routine, HostMatrix<T>); \
  template bool Image::matches(const Factors<T>&) const;
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::tuner
