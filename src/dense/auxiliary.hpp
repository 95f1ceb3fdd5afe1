// LAPACK's auxiliary routines on one device matrix, on every back end. For lacpy, laset and
// transpose, pass Batch::of to those of src/blas. magmablas/auxiliary/elements.hpp has the rest.
#pragma once

#include <cmath>
#include <limits>

#include "magmablas/auxiliary/elements.hpp"

namespace tephra::dense {

enum class Norm : char { max, one, infinity, frobenius };

/// Within this many binary orders of 1, squares and their rounding errors stay in range.
template <Scalar T>
inline constexpr int safe_orders = std::numeric_limits<Real<T>>::max_exponent / 4;

/// Whether a magnitude is zero, or within that range.
template <std::floating_point R>
bool is_moderate(R size) {
  return size == 0 || (std::isfinite(size) && std::abs(std::ilogb(size)) <= safe_orders<R>);
}

/// Multiplies by `to` / `from`, even if that quotient is out of range, the main diagonal of A and
/// as many as `below` and `above` it. `from` is not zero, and neither is NaN.
template <Scalar T>
void lascl(Queue& queue, Real<T> from, Real<T> to, Matrix<T> A, Index below, Index above);

/// The same for all of A, or a triangle.
template <Scalar T>
void lascl(Queue& queue, Real<T> from, Real<T> to, Matrix<T> A, Uplo uplo = Uplo::full) {
  lascl(queue, from, to, A, uplo == Uplo::upper ? 0 : A.rows, uplo == Uplo::lower ? 0 : A.cols);
}

/// The norm of A, or of the Hermitian matrix whose triangle `stored` it holds. It is NaN if an
/// element is, and overflows only if its value does. Takes Scratch, and waits for the queue.
template <Scalar T>
Real<T> lange(Queue& queue, Norm norm, Matrix<T> A, Uplo stored = Uplo::full);

/// The Euclidean norm, at any scale. Waits for the queue.
template <Scalar T>
Real<T> nrm2(Queue& queue, Vector<T> x);

/// Folds each row of `folding.A` into one of the device's `results`. Takes Scratch of up to 32
/// numbers a row or 2^18 in all, and does not wait.
template <Scalar T>
void fold_rows(Queue& queue, elements::Folding<T> folding, Real<T>* results);

/// Exchanges column `first` + k of A with the one, counted from 1, that the host's k-th pivot
/// names, for each k in turn, or in reverse if their increment is negative. Does not wait.
template <Scalar T>
void exchange_columns(Queue& queue, Matrix<T> A, Index first,
                      Vector<const Info, Space::host> pivots);

}  // namespace tephra::dense
