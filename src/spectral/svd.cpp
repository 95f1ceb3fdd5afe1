// On the device, the polar decomposition R = X H and the eigenvalues H = V S V^H give the SVD of a
// square matrix as (X V) S V^H. A tall matrix is Q R first, and a wide one is a tall one's adjoint.
#include "src/spectral/svd.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <vector>

#include "control/vendor/device_blas.hpp"
#include "src/blas/blas.hpp"
#include "src/dense/qr.hpp"
#include "src/hybrid/room.hpp"
#include "src/spectral/eigenvalues.hpp"
#include "src/spectral/guard.hpp"
#include "src/spectral/polar.hpp"

namespace tephra::spectral {
namespace {

using hybrid::Temporary;

/// Factors a matrix in place.
template <Scalar T>
class Qr {
 public:
  Qr(Queue& queue, Matrix<T> A)
      : queue_(queue),
        plan_(hybrid::plan_for(hybrid::Algorithm::geqrf, A)),
        A_(A),
        tau_(queue, A.cols) {
    dense::geqrf(queue, plan_, A, tau_->data);
  }

  /// C = Q C.
  void multiply(Matrix<T> C) const {
    dense::unmqr(queue_, plan_, Side::left, Op::none, A_, tau_->data, C);
  }

 private:
  Queue& queue_;
  hybrid::Plan plan_;
  Matrix<T> A_;
  Temporary<T> tau_;
};

template <Scalar T>
void set_diagonal_matrix(Queue& queue, T diagonal, Matrix<T> A) {
  blas::laset(queue, Uplo::full, T(0), diagonal, Batch<T>::of(A));
}

/// How many of the ascending eigenvalues of -H matter. The others are together under a rounding
/// error of the norm, or have the wrong sign.
template <std::floating_point R>
Index rank_of(const std::vector<R>& values) {
  const auto square = [](double value) { return value < 0 ? value * value : 0; };
  const double whole =
      std::transform_reduce(values.begin(), values.end(), 0.0, std::plus{}, square);
  Index rank = std::ssize(values);
  for (double left = 4 * epsilon<R> * epsilon<R> * whole; rank > 1; --rank) {
    left -= square(values[rank - 1]);
    if (left < 0) {
      break;
    }
  }
  return rank;
}

/// Makes the square U unitary, and keeps those of its first `rank` columns that are orthonormal.
/// The rest are not reduced: they often have equal rows, whose rounding errors would add up.
template <Scalar T>
void complete_basis(Queue& queue, Matrix<T> U, Index rank, Matrix<T> spare) {
  const Index n = U.cols;
  hybrid::copy(queue, U.columns(0, rank), spare.columns(0, rank));
  const Qr<T> qr(queue, spare.columns(0, rank));
  std::vector<T> signs(n);
  const HostMatrix<T> row{signs.data(), 1, n, 1};
  hybrid::fetch(queue, Matrix<T>{spare.data, 1, rank, spare.ld + 1}, row.columns(0, rank));
  for (T& sign : signs) {
    sign = real(sign) < 0 ? T(-1) : T(1);
  }
  set_diagonal_matrix(queue, T(0), U);
  hybrid::copy(queue, row, Matrix<T>{U.data, 1, n, U.ld + 1});
  qr.multiply(U);
  queue.sync();
}

/// A is square, in range, and destroyed. U may be empty. V is destroyed if `job` is for values.
template <Scalar T>
Info square_svd(Queue& queue, Job job, Matrix<T> A, Real<T>* s, Matrix<T> U, Matrix<T> V) {
  const Temporary<T> X(queue, A.rows, A.cols);
  hybrid::copy(queue, A, *X);
  const bool unitary = polarize(queue, *X);
  // The eigenvalues of -H come in the order of the singular values.
  vendor::gemm(queue, Op::adjoint, Op::none, T(-1), *X, A, T(0), V);
  hybrid::copy(queue, V, A);
  const auto [values, info] = diagonalize(queue, job, Uplo::lower, A, V);
  if (!U.empty() && info == 0) {
    vendor::gemm(queue, Op::none, Op::none, T(1), *X, V, T(0), U);
    if (!unitary) {
      complete_basis(queue, U, rank_of(values), A);
    }
  }
  // Only rounding errors have the wrong sign, so their vectors need not follow them.
  std::ranges::transform(values, s, [](Real<T> value) { return std::abs(value); });
  std::sort(s, s + (info == 0 ? A.cols : 0), std::greater{});
  return info;
}

/// The same for an A that may be tall. U is then thin or square.
template <Scalar T>
Info tall_svd(Queue& queue, Job job, Matrix<T> A, Real<T>* s, Matrix<T> U, Matrix<T> V) {
  const Index n = A.cols;
  if (A.rows == n) {
    return square_svd(queue, job, A, s, U, V);
  }
  const Qr<T> qr(queue, A);
  const Temporary<T> R(queue, n, n);
  set_diagonal_matrix(queue, T(0), *R);
  blas::lacpy(queue, Uplo::upper, Batch<T>::of(A.sub(0, 0, n, n)), Batch<T>::of(*R));
  set_diagonal_matrix(queue, T(1), U);
  const Info info = square_svd(queue, job, *R, s, U.sub(0, 0, n, lesser(n, U.cols)), V);
  qr.multiply(U);
  return info;
}

template <Scalar T>
void send_adjoint(Queue& queue, HostMatrix<T> from, Matrix<T> to) {
  const Temporary<T> staged(queue, from.rows, from.cols);
  hybrid::copy(queue, from, *staged);
  blas::transpose(queue, Op::adjoint, Batch<T>::of(*staged), Batch<T>::of(to));
}

template <Scalar T>
void fetch_adjoint(Queue& queue, Matrix<T> from, HostMatrix<T> to) {
  const Temporary<T> staged(queue, from.cols, from.rows);
  blas::transpose(queue, Op::adjoint, Batch<T>::of(from), Batch<T>::of(*staged));
  hybrid::fetch(queue, *staged, to);
}

/// Returns nothing if A's norm is not finite.
template <Scalar T>
std::optional<Info> solve_on_device(Queue& queue, HostMatrix<T> A, Real<T>* s, HostMatrix<T> U,
                                    HostMatrix<T> VT) {
  const bool wide = A.rows < A.cols;
  const Index m = greater(A.rows, A.cols);
  const Index n = lesser(A.rows, A.cols);
  const Temporary<T> tall(queue, m, n);
  wide ? send_adjoint(queue, A, *tall) : hybrid::copy(queue, A, *tall);
  const std::optional<Scale> scale = bring_into_range(queue, *tall, 0);
  if (!scale) {
    return std::nullopt;
  }

  const Temporary<T> long_vectors(queue, m, wide ? VT.rows : U.cols);
  const Temporary<T> short_vectors(queue, n, n);
  const Job job = U.empty() && VT.empty() ? Job::values : Job::vectors;
  const Info info = tall_svd(queue, job, *tall, s, *long_vectors, *short_vectors);
  std::transform(s, s + n, s, [&](Real<T> value) { return scale->undo(value); });
  fetch_adjoint(queue, (wide ? long_vectors : short_vectors)->columns(0, VT.rows), VT);
  hybrid::fetch(queue, (wide ? short_vectors : long_vectors)->columns(0, U.cols), U);
  return info;
}

/// LAPACK's divide and conquer finds both sets of vectors or neither, and not in A. So it gets the
/// caller's matrix if that will do, and else one of that size.
template <Scalar T>
class Destination {
 public:
  Destination(HostMatrix<T> wanted, HostMatrix<T> A, Index rows, Index cols)
      : wanted_(wanted),
        elements_(wanted.empty() || wanted.data == A.data ? rows * cols : 0),
        view_(elements_.empty() ? wanted : HostMatrix<T>{elements_.data(), rows, cols, rows}) {}

  HostMatrix<T> operator*() const { return view_; }

  void deliver() const {
    for (Index j = 0; j < wanted_.cols && !wanted_.empty() && !elements_.empty(); ++j) {
      std::copy_n(&view_(0, j), wanted_.rows, &wanted_(0, j));
    }
  }

 private:
  HostMatrix<T> wanted_;
  std::vector<T> elements_;
  HostMatrix<T> view_;
};

template <Scalar T>
Info solve_on_cpu(HostMatrix<T> A, Real<T>* s, HostMatrix<T> U, HostMatrix<T> VT) {
  const Index k = lesser(A.rows, A.cols);
  if (!is_finite(A)) {
    std::fill_n(s, k, not_a_number<Real<T>>);
    return narrow<Info>(k);
  }
  const Index count = U.empty() && VT.empty() ? 0 : k;
  const Destination<T> left(U, A, A.rows, count);
  const Destination<T> right(VT, A, count, A.cols);
  const Info info = lapack::gesdd(A, s, *left, *right);
  left.deliver();
  right.deliver();
  return info;
}

}  // namespace

template <Scalar T>
Info gesvd(Queue& queue, HostMatrix<T> A, Real<T>* s, HostMatrix<T> U, HostMatrix<T> VT) {
  const hybrid::Route route =
      route_for(queue, tuning::Spectral::singular, !U.empty() || !VT.empty(), A);
  std::optional<Info> info;
  hybrid::try_on_device(queue, route, [&] {
    hybrid::require_room(hybrid::mirror_bytes(A, U, VT));
    info = solve_on_device(queue, A, s, U, VT);
  });
  return info ? *info : solve_on_cpu(A, s, U, VT);
}

#define TEPHRA_INSTANTIATE(T) \
  template Info gesvd(Queue&, HostMatrix<T>, Real<T>*, HostMatrix<T>, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::spectral
