// Work on the elements of matrices of any type, for setting problems and judging their results.
#pragma once

#include <functional>
#include <vector>

#include "control/core/options.hpp"
#include "testing/frame/untyped.hpp"

namespace tephra::testing {

/// A matrix, as its element (i, j).
using Formula = std::function<Value(Index i, Index j)>;

void fill(AnyMatrix A, const Formula& formula);

void make_diagonal_real(AnyMatrix A);

// These two have the speed of a plain loop, and are timed where LAPACK has no such routine.

/// B = A^T or A^H.
void transpose(Op op, AnyMatrix A, AnyMatrix B);

/// Makes A the Hermitian matrix that has this triangle.
void symmetrize(Uplo uplo, AnyMatrix A);

/// Whether (i, j) is in that triangle, or on the diagonal.
constexpr bool lies_in(Uplo part, Index i, Index j) {
  return part == Uplo::lower ? i >= j : part == Uplo::full || i <= j;
}

/// A packed matrix that owns its elements.
class OwnedMatrix : public AnyMatrix {
 public:
  /// Of zeros.
  OwnedMatrix(Type element, Info m, Info n);
  OwnedMatrix(Type element, Info m, Info n, const Formula& formula);
  explicit OwnedMatrix(AnyMatrix source);
  OwnedMatrix(OwnedMatrix&&) = default;

 private:
  std::vector<char> bytes_;
};

/// op(A).
OwnedMatrix transposed(Op op, AnyMatrix A);

/// That part of A, with zeros in the rest.
OwnedMatrix triangle(Uplo part, AnyMatrix A);

/// The Hermitian matrix that has this triangle.
OwnedMatrix hermitian(Uplo uplo, AnyMatrix A);

/// The Frobenius norm, at any scale.
double norm(AnyMatrix A);

/// The Frobenius norm of that part of A - B.
double distance(AnyMatrix A, AnyMatrix B, Uplo part = Uplo::full);

/// |M^H (B - M X)| / (|M| (|M| |X| + |B|)), which is zero at a solution of least squares.
double optimality(AnyMatrix M, AnyMatrix X, AnyMatrix B);

}  // namespace tephra::testing
