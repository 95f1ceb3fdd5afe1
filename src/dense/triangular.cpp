#include "src/dense/triangular.hpp"

#include <algorithm>
#include <vector>

#include "src/blas/host.hpp"
#include "src/hybrid/staging.hpp"
#include "src/hybrid/triangle.hpp"

namespace tephra::dense {
namespace {

/// Recursive algorithms in place, whose leaves pass through one small square.
template <Scalar T>
class InPlace {
 public:
  InPlace(Queue& queue, Uplo uplo, Index n)
      : queue_(queue),
        uplo_(uplo),
        nb_(blas_block_size()),
        square_(queue, lesser(n, nb_), lesser(n, nb_)) {
    vendor::prepare_blas(queue);
  }

  /// Finds X from X A = I, as LAPACK does, which keeps that residual small.
  void invert(Diag diag, Matrix<T> A) const {
    if (A.rows <= nb_) {
      const Matrix<T> X = identity_times(T(1), A.rows);
      hybrid::solve_triangular(queue_, nb_, Side::right, uplo_, Op::none, diag, A, X);
      copy_triangle(diag, X, A);
      return;
    }
    const auto [A11, off, A22] = split(A);
    const Matrix<T> beside = uplo_ == Uplo::lower ? A22 : A11;
    const Matrix<T> other = uplo_ == Uplo::lower ? A11 : A22;
    invert(diag, beside);
    vendor::trmm(queue_, Side::left, uplo_, Op::none, diag, T(-1), beside, off);
    hybrid::solve_triangular(queue_, nb_, Side::right, uplo_, Op::none, diag, other, off);
    invert(diag, other);
  }

  void square(Matrix<T> A) const {
    const bool lower = uplo_ == Uplo::lower;
    const Op op = lower ? Op::adjoint : Op::none;
    if (A.rows <= nb_) {
      const Matrix<T> X = identity_times(T(0), A.rows);
      copy_triangle(Diag::non_unit, A, X);
      vendor::herk<T>(queue_, uplo_, op, 1, X, 0, A);
      return;
    }
    const auto [A11, off, A22] = split(A);
    square(A11);
    vendor::herk<T>(queue_, uplo_, op, 1, off, 1, A11);
    vendor::trmm(queue_, lower ? Side::left : Side::right, uplo_, Op::adjoint, Diag::non_unit, T(1),
                 A22, off);
    square(A22);
  }

 private:
  [[nodiscard]] auto split(Matrix<T> A) const { return hybrid::split(uplo_, A, nb_); }

  [[nodiscard]] Matrix<T> identity_times(T factor, Index n) const {
    const Matrix<T> X = square_->sub(0, 0, n, n);
    blas::laset(queue_, Uplo::full, T(0), factor, Batch<T>::of(X));
    return X;
  }

  void copy_triangle(Diag diag, Matrix<T> from, Matrix<T> to) const {
    const Index i = diag == Diag::unit && uplo_ == Uplo::lower ? 1 : 0;
    const Index j = diag == Diag::unit && uplo_ == Uplo::upper ? 1 : 0;
    blas::lacpy(queue_, uplo_, Batch<T>::of(from.tail(i, j)), Batch<T>::of(to.tail(i, j)));
  }

  Queue& queue_;
  Uplo uplo_;
  Index nb_;
  hybrid::Temporary<T> square_;
};

}  // namespace

Index blas_block_size() {
  return hybrid::plan_for(hybrid::Algorithm::other, Space::device, 0, 0).nb;
}

void prepare_trsm(Queue& queue, Index n) {
  if (n > blas_block_size()) {
    vendor::prepare_blas(queue);
  }
}

template <Scalar T>
void trsm(Queue& queue, Side side, Uplo uplo, Op op, Diag diag, Matrix<T> A, Matrix<T> B) {
  hybrid::solve_triangular(queue, blas_block_size(), side, uplo, op, diag, A, B);
}

template <Scalar T>
void trsm(Side side, Uplo uplo, Op op, Diag diag, T alpha, HostMatrix<T> A, HostMatrix<T> B) {
  const auto batch = [](HostMatrix<T> M) { return Batch<T>::of({M.data, M.rows, M.cols, M.ld}); };
  if (alpha != T(0)) {
    blas::sweep_on_host<T>({blas::Action::solve, side, uplo, op, diag, alpha, batch(A), batch(B)});
    return;
  }
  for (Index j = 0; j < B.cols && B.rows > 0; ++j) {
    std::fill_n(&B(0, j), B.rows, T(0));
  }
}

template <Scalar T>
Info first_zero_on_diagonal(Queue& queue, Matrix<T> A) {
  const Index n = lesser(A.rows, A.cols);
  std::vector<T> diagonal(n);
  hybrid::fetch(queue, Matrix<T>{A.data, 1, n, A.ld + 1}, HostMatrix<T>{diagonal.data(), 1, n, 1});
  const auto zero = std::find(diagonal.begin(), diagonal.end(), T(0));
  return zero == diagonal.end() ? 0 : static_cast<Info>(zero - diagonal.begin() + 1);
}

template <Scalar T>
Info trtri(Queue& queue, Uplo uplo, Diag diag, Matrix<T> A) {
  const Info info = diag == Diag::unit ? 0 : first_zero_on_diagonal(queue, A);
  if (info == 0 && !A.empty()) {
    InPlace<T>(queue, uplo, A.rows).invert(diag, A);
  }
  return info;
}

template <Scalar T>
void lauum(Queue& queue, Uplo uplo, Matrix<T> A) {
  InPlace<T>(queue, uplo, A.rows).square(A);
}

template <Scalar T>
Info potri(Queue& queue, Uplo uplo, Matrix<T> A) {
  const Info info = first_zero_on_diagonal(queue, A);
  if (info == 0 && !A.empty()) {
    const InPlace<T> in_place(queue, uplo, A.rows);
    in_place.invert(Diag::non_unit, A);
    in_place.square(A);
  }
  return info;
}

#define TEPHRA_INSTANTIATE(T)                                                \
  template void trsm(Queue&, Side, Uplo, Op, Diag, Matrix<T>, Matrix<T>);    \
  template void trsm(Side, Uplo, Op, Diag, T, HostMatrix<T>, HostMatrix<T>); \
  template Info first_zero_on_diagonal(Queue&, Matrix<T>);                   \
  template Info trtri(Queue&, Uplo, Diag, Matrix<T>);                        \
  template void lauum(Queue&, Uplo, Matrix<T>);                              \
  template Info potri(Queue&, Uplo, Matrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
