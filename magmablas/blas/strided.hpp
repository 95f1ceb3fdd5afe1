// A view with a stride in each direction, in which transposing and reversing cost nothing.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"

namespace tephra::blas {

template <Scalar T>
TEPHRA_HOST_DEVICE T conj_if(bool conjugate, T a) {
  return conjugate ? conj(a) : a;
}

template <Scalar T>
struct Strided {
  T* data;
  Index rows;
  Index cols;
  Index down;
  Index across;
  bool conjugated = false;

  /// op(A). A negative leading dimension is BLAS's negative increment: the last column comes first.
  /// A matrix that is not read may be null.
  TEPHRA_HOST_DEVICE static Strided of(const Matrix<T>& A, Op op = Op::none) {
    T* const first = A.ld < 0 && A.data != nullptr ? A.data - (A.cols - 1) * A.ld : A.data;
    return Strided{first, A.rows, A.cols, 1, A.ld, op == Op::adjoint}.transposed(op != Op::none);
  }

  /// The element as it is stored.
  TEPHRA_HOST_DEVICE T& operator()(Index i, Index j) const { return data[i * down + j * across]; }

  [[nodiscard]] TEPHRA_HOST_DEVICE T value(Index i, Index j) const {
    return conj_if(conjugated, (*this)(i, j));
  }

  [[nodiscard]] TEPHRA_HOST_DEVICE Strided transposed(bool really = true) const {
    return really ? Strided{data, cols, rows, across, down, conjugated} : *this;
  }
};

/// Whether (i, j) is in the part of a matrix that `uplo` names.
template <class I>
TEPHRA_HOST_DEVICE bool is_in(Uplo uplo, I i, I j) {
  return uplo == Uplo::full || (uplo == Uplo::lower ? i >= j : i <= j);
}

}  // namespace tephra::blas
