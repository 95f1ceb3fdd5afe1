// The kernels of the LDL factorizations. All are written for the lower triangle. With pivoting, the
// upper is the lower with both indices reversed, and an index here counts in that direction.
#pragma once

#include <cstddef>

#include "control/core/config.hpp"
#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::ldl {

/// What the panels of one factorization share, in device memory. It starts as zeros.
struct alignas(16) Progress {
  std::byte exchange[4096];  ///< For a panel's threads.
  Info columns;              ///< Those factored so far.
  Info info;
};

/// A Bunch-Kaufman factorization under way. Every array has A's rows.
template <Scalar T>
struct Factorization {
  Uplo uplo;
  Matrix<T> A;
  Info* ipiv;
  Progress* progress;
  Matrix<T> candidates;  ///< Two columns.
  Matrix<T> L;           ///< One column more than a panel.
  Matrix<T> W;           ///< The same.
};

/// Factors the columns before `end` that are left, and column `end` too if it completes a 2 by 2
/// pivot. Either way, what remains is to subtract L W^H from the rows and columns from `end` on.
template <Scalar T>
TEPHRA_EXPORT void factor_panel(Queue& queue, const Factorization<T>& work, Index end);

/// Factors a small A as L D L^H or U^H D U, without pivoting. If `info` is zero and the k-th pivot
/// is the first that is zero or NaN, it becomes `offset` + k.
template <Scalar T>
TEPHRA_EXPORT void factor_block(Queue& queue, Uplo uplo, Matrix<T> A, Index offset, Info* info);

/// Copies `panel`, which is L D or D U for the diagonal of `block`, to W, and leaves L or U.
template <Scalar T>
TEPHRA_EXPORT void split_panel(Queue& queue, Uplo uplo, Matrix<T> block, Matrix<T> panel,
                               Matrix<T> W);

/// One column's part in a factorization, which in `ipiv` depends on the columns before it.
struct Step {
  enum class Role : char { alone, first_of_two, second_of_two };

  Role role;
  Info row;  ///< The last of its pivot. The step begins by exchanging this and `partner`.
  Info partner;
};

/// Whatever `ipiv` holds, the steps stay within the matrix.
TEPHRA_EXPORT void decode(Queue& queue, Uplo uplo, const Info* ipiv, Index n, Step* steps);

/// A finished factorization.
template <Scalar T>
struct Factors {
  Uplo uplo;
  Matrix<T> A;
  const Step* steps;  ///< Null if there was no pivoting. Only D can then be used.
};

/// Fills `panel` with the multipliers of the columns from `first` on, from their diagonal down, as
/// they would be if all their interchanges had come first.
template <Scalar T>
TEPHRA_EXPORT void gather_panel(Queue& queue, Factors<T> factors, Index first, Matrix<T> panel);

/// Applies the interchanges of those columns to the rows of B, or undoes them.
template <Scalar T>
TEPHRA_EXPORT void interchange(Queue& queue, Factors<T> factors, Blocks::Block columns, bool undo,
                               Matrix<T> B);

/// B = D^-1 B.
template <Scalar T>
TEPHRA_EXPORT void divide_by_d(Queue& queue, Factors<T> factors, Matrix<T> B);

/// Adds to three counts the eigenvalues of D that are positive, negative, and neither.
template <Scalar T>
TEPHRA_EXPORT void count_signs(Queue& queue, Factors<T> factors, int* counts);

}  // namespace tephra::ldl
