#include "src/dense/gels.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "control/core/limits.hpp"
#include "control/vendor/lapack_lq.hpp"
#include "src/blas/blas.hpp"
#include "src/dense/auxiliary.hpp"
#include "src/dense/blocked_qr.hpp"
#include "src/dense/qr.hpp"
#include "src/dense/triangular.hpp"
#include "src/hybrid/room.hpp"

namespace tephra::dense {
namespace {

using hybrid::Mirror;
using hybrid::Plan;
using hybrid::Temporary;

/// A, or its adjoint if that is the taller.
template <class T, Space Where>
Oriented<T, Where> tall_view(Matrix<T, Where> A) {
  return {A, A.rows < A.cols ? Op::adjoint : Op::none};
}

/// The steps of least_squares() on the device, and their memory.
template <Scalar T>
class OnDevice {
 public:
  static constexpr Space space = Space::device;

  template <Space Where>
  static BlockedQr<T>::Shape shape(Oriented<T, Where> A, Index nrhs) {
    return {A.rows(), A.cols(), A.op, nrhs};
  }

  OnDevice(Queue& queue, Plan plan, Oriented<T> A, Index nrhs)
      : queue_(queue), tau_(queue, A.cols()), qr_(queue, plan, shape(A, nrhs)) {}

  Real<T> largest(Matrix<T> A) { return lange(queue_, Norm::max, A); }
  void scale(Real<T> from, Real<T> to, Matrix<T> A) { lascl(queue_, from, to, A); }
  void clear(Matrix<T> A) { blas::laset(queue_, Uplo::full, T(0), T(0), Batch<T>::of(A)); }

  Info factor(Oriented<T> A) {
    qr_.factor(A, tau_->data);
    return first_zero_on_diagonal(queue_, A.stored);
  }

  void multiply(Op op, Oriented<T> V, Matrix<T> B) {
    qr_.reflectors().multiply(op, V, tau_->data, {B});
  }

  void solve(Uplo uplo, Op op, Matrix<T> A, Matrix<T> B) {
    trsm(queue_, Side::left, uplo, op, Diag::non_unit, A, B);
  }

 private:
  Queue& queue_;
  Temporary<T> tau_;
  BlockedQr<T> qr_;
};

/// The same steps on the CPU. A tuned LAPACK's own gels may divide through reciprocals.
template <Scalar T>
class OnCpu {
 public:
  static constexpr Space space = Space::host;

  explicit OnCpu(Index reflectors) : tau_(reflectors) {}

  Real<T> largest(HostMatrix<T> A) {
    Real<T> most = 0;
    for (Index j = 0; j < A.cols; ++j) {
      for (Index i = 0; i < A.rows; ++i) {
        const T a = A(i, j);
        const Real<T> size = is_complex<T> ? std::hypot(real(a), imag(a)) : std::abs(real(a));
        most = size > most || std::isnan(size) ? size : most;
      }
    }
    return most;
  }

  void scale(Real<T> from, Real<T> to, HostMatrix<T> A) { lapack::lascl(from, to, A); }

  void clear(HostMatrix<T> A) {
    for (Index j = 0; j < A.cols && A.rows > 0; ++j) {
      std::fill_n(&A(0, j), A.rows, T(0));
    }
  }

  Info factor(Oriented<T, space> A) {
    (A.plain() ? lapack::geqrf<T> : lapack::gelqf<T>)(A.stored, tau_.data());
    for (Info j = 0; j < A.cols(); ++j) {
      if (A.stored(j, j) == T(0)) {
        return j + 1;
      }
    }
    return 0;
  }

  void multiply(Op op, Oriented<T, space> V, HostMatrix<T> B) {
    unmqr_on_cpu(Side::left, op, V, tau_.data(), B);
  }

  void solve(Uplo uplo, Op op, HostMatrix<T> A, HostMatrix<T> B) {
    trsm(Side::left, uplo, op, Diag::non_unit, T(1), A, B);
  }

 private:
  std::vector<T> tau_;
};

/// The change that brings a matrix's largest element to where LAPACK computes safely.
template <class R>
struct Rescaling {
  static constexpr R small = least_normal<R> / epsilon<R>;

  R from;
  R to = from > 0 && std::isfinite(from) ? std::clamp(from, small, 1 / small) : from;

  [[nodiscard]] bool needed() const { return to < from || to > from; }
};

/// With the tall view of A factored as Q R, X = R^-1 Q^H B has the least residual in Q R X = B, and
/// X = Q R^-H B is the least solution of (Q R)^H X = B.
template <class Machine, Scalar T, Space Where = Machine::space>
Info least_squares(Machine on, Op op, Matrix<T, Where> matrix, Matrix<T, Where> B) {
  const Oriented<T, Where> A = tall_view(matrix);
  const Index n = A.cols();
  const bool overdetermined = (op == Op::none) == A.plain();
  const Matrix<T, Where> R = matrix.sub(0, 0, n, n);
  const Matrix<T, Where> top = B.sub(0, 0, n, B.cols);
  const Matrix<T, Where> given = overdetermined ? B : top;
  const Matrix<T, Where> X = overdetermined ? top : B;

  const Rescaling<Real<T>> a{B.empty() ? 0 : on.largest(matrix)};
  if (a.from == 0) {
    on.clear(B);
    return 0;
  }
  const Rescaling<Real<T>> b{on.largest(given)};

  if (a.needed()) {
    on.scale(a.from, a.to, matrix);
  }
  if (const Info info = on.factor(A); info != 0) {
    return info;
  }
  if (b.needed()) {
    on.scale(b.from, b.to, given);
  }
  // Whichever side the triangle is stored on, it is applied as the matrix is.
  const Uplo uplo = A.plain() ? Uplo::upper : Uplo::lower;
  if (overdetermined) {
    on.multiply(Op::adjoint, A, B);
    on.solve(uplo, op, R, top);
  } else {
    on.solve(uplo, op, R, top);
    on.clear(B.tail(n, 0));
    on.multiply(Op::none, A, B);
  }

  if (a.needed()) {
    on.scale(a.from, a.to, X);
  }
  if (b.needed()) {
    on.scale(b.to, b.from, B);
  }
  return 0;
}

template <Scalar T>
Info gels_on_cpu(Op op, HostMatrix<T> A, HostMatrix<T> B) {
  return least_squares(OnCpu<T>(lesser(A.rows, A.cols)), op, A, B);
}

}  // namespace

template <Scalar T>
Info gels(Queue& queue, Plan plan, Op op, Matrix<T> A, Matrix<T> B) {
  if (plan.route != hybrid::Route::cpu) {
    return least_squares(OnDevice<T>(queue, plan, tall_view(A), B.cols), op, A, B);
  }
  const Mirror host_a(queue, A);
  const Mirror host_b(queue, B);
  const Info info = gels_on_cpu(op, *host_a, *host_b);
  host_a.write_back();
  host_b.write_back();
  return info;
}

template <Scalar T>
Info gels(Queue& queue, Plan plan, Op op, HostMatrix<T> A, HostMatrix<T> B) {
  Info info = 0;
  const auto on_device = [&] {
    hybrid::require_room(
        Temporary<T>::bytes(A.rows, A.cols) + Temporary<T>::bytes(B.rows, B.cols + 1) +
        BlockedQr<T>::bytes(queue, plan, OnDevice<T>::shape(tall_view(A), B.cols)));
    hybrid::on_mirrors(queue, Uplo::full, A, B,
                       [&](Matrix<T> dA, Matrix<T> dB) { info = gels(queue, plan, op, dA, dB); });
  };
  return hybrid::try_on_device(queue, plan.route, on_device) ? info : gels_on_cpu(op, A, B);
}

template <Scalar T>
Info geqrs(Queue& queue, Plan plan, Matrix<T> factors, T* tau, Matrix<T> B) {
  const Index n = factors.cols;
  if (n == 0 || B.empty()) {
    return 0;
  }
  prepare_trsm(queue, n);
  const Info info = first_zero_on_diagonal(queue, factors);
  if (info == 0) {
    unmqr(queue, plan, Side::left, Op::adjoint, factors, tau, B);
    trsm(queue, Side::left, Uplo::upper, Op::none, Diag::non_unit, factors.sub(0, 0, n, n),
         B.sub(0, 0, n, B.cols));
  }
  return info;
}

#define TEPHRA_INSTANTIATE(T)                                         \
  template Info gels(Queue&, Plan, Op, Matrix<T>, Matrix<T>);         \
  template Info gels(Queue&, Plan, Op, HostMatrix<T>, HostMatrix<T>); \
  template Info geqrs(Queue&, Plan, Matrix<T>, T*, Matrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
