// Copying, transposing and filling. Each works on a short run of elements in a row at a time, and
// runs on the host back end as it does in a kernel.
#pragma once

#include "control/runtime/queue.hpp"
#include "magmablas/blas/strided.hpp"

namespace tephra::blas {

inline constexpr int run_length = 8;

/// The part `uplo` of `to` = op(from), as far as both reach.
template <Scalar T>
struct TEPHRA_EXPORT Assignment {
  Uplo uplo;
  Op op;
  Batch<T> from;
  Batch<T> to;

  /// Transposed, a few rows side by side use whole sectors of both matrices.
  [[nodiscard]] Index rows_abreast() const {
    return op == Op::none ? to.rows : lesser<Index>(to.rows, 8);
  }

  TEPHRA_HOST_DEVICE void operator()(Index matrix, Index i, Index j) const {
    const Strided<T> A = Strided<T>::of(from[matrix], op);
    const Matrix<T> B = to[matrix];
    const Index end = i < lesser(A.rows, B.rows) ? lesser(A.cols, B.cols) : 0;
    const auto has = [&](int c) { return j + c < end && is_in(uplo, i, j + c); };
    T run[run_length];
    for (int c = 0; c < run_length; ++c) {
      run[c] = has(c) ? A.value(i, j + c) : T(0);
    }
    for (int c = 0; c < run_length; ++c) {
      if (has(c)) {
        B(i, j + c) = run[c];
      }
    }
  }
};

template <Scalar T>
struct TEPHRA_EXPORT Filling {
  Uplo uplo;
  T off_diagonal;
  T diagonal;
  Batch<T> to;

  [[nodiscard]] Index rows_abreast() const { return to.rows; }

  TEPHRA_HOST_DEVICE void operator()(Index matrix, Index i, Index j) const {
    const Matrix<T> A = to[matrix];
    for (int c = 0; c < run_length; ++c) {
      if (i < A.rows && j + c < A.cols && is_in(uplo, i, j + c)) {
        A(i, j + c) = i == j + c ? diagonal : off_diagonal;
      }
    }
  }
};

/// Launches an Assignment or a Filling on each run of its `to`, which is not empty.
template <class Work>
TEPHRA_EXPORT void for_each_run(Queue& queue, const Work& work);

}  // namespace tephra::blas
