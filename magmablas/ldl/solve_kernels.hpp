// Element-wise work with finished factors.
#pragma once

#include "magmablas/ldl/ldl.hpp"
#include "magmablas/ldl/pivot.hpp"
#include "magmablas/simt/atomic.hpp"

namespace tephra::ldl {

using Role = Step::Role;

struct Decode {
  Uplo uplo;
  const Info* ipiv;
  Index n;
  Step* steps;

  TEPHRA_HOST_DEVICE void operator()(Index k) const {
    const Index number = ipiv[reflect(uplo, n, k)];
    const Index named = number < 0 ? -number : number;
    const auto column = static_cast<Info>(k);
    const auto partner =
        static_cast<Info>(named < 1 || named > n ? k : reflect(uplo, n, named - 1));
    // Neighbouring pairs may have the same number, but a run of it starts with a pair.
    Index run = k;
    while (number < 0 && run > 0 && ipiv[reflect(uplo, n, run - 1)] == number) {
      --run;
    }
    if ((k - run) % 2 == 1) {
      steps[k] = {Role::second_of_two, column, column};
    } else if (number < 0 && k + 1 < n) {
      steps[k] = {Role::first_of_two, column + 1, partner};
    } else {
      steps[k] = {Role::alone, column, partner};
    }
  }
};

/// A short run of a row at a time. Going back through the interchanges finds where each column
/// keeps that row.
template <Scalar T>
struct GatherPanel {
  static constexpr Index run_length = 8;

  Strided<T> A;
  const Step* steps;
  Index first;
  Strided<T> panel;

  TEPHRA_HOST_DEVICE void operator()(Index run) const {
    const Index i = run % panel.rows;
    const Index leftmost = run / panel.rows * run_length;
    Index from = first + i;
    for (Index j = panel.cols - 1; j >= leftmost; --j) {
      const Step step = steps[first + j];
      if (j < leftmost + run_length) {
        panel(i, j) = from > step.row ? A(from, first + j) : T(0);
      }
      from = exchanged(from, step.row, step.partner);
    }
  }
};

template <Scalar T>
struct Interchange {
  const Step* steps;
  Index count;
  bool undo;
  Strided<T> B;

  TEPHRA_HOST_DEVICE void operator()(Index j) const {
    for (Index k = 0; k < count; ++k) {
      const Step step = steps[undo ? count - 1 - k : k];
      if (step.row != step.partner) {
        exchange(B(step.row, j), B(step.partner, j));
      }
    }
  }
};

template <Scalar T>
struct BlockDiagonal {
  Strided<T> A;
  const Step* steps;

  [[nodiscard]] TEPHRA_HOST_DEVICE Role role(Index k) const {
    return steps == nullptr ? Role::alone : steps[k].role;
  }
  [[nodiscard]] TEPHRA_HOST_DEVICE TwoByTwo<T> pair_from(Index k) const {
    return {A(k, k), A(k + 1, k), A(k + 1, k + 1)};
  }
};

template <Scalar T>
struct DivideByD {
  BlockDiagonal<T> D;
  Strided<T> B;

  TEPHRA_HOST_DEVICE void operator()(Index element) const {
    const Index k = element % B.rows;
    const Index j = element / B.rows;
    if (D.role(k) == Role::alone) {
      B(k, j) = B(k, j) / real(D.A(k, k));
    } else if (D.role(k) == Role::first_of_two) {
      D.pair_from(k).solve(B(k, j), B(k + 1, j));
    }
  }
};

template <Scalar T>
struct CountSigns {
  BlockDiagonal<T> D;
  int* counts;

  TEPHRA_HOST_DEVICE void operator()(Index k) const {
    if (D.role(k) == Role::alone) {
      count(real(D.A(k, k)));
    } else if (D.role(k) == Role::first_of_two) {
      const Real<T> determinant = D.pair_from(k).determinant();
      count(determinant);
      count(-determinant);
    }
  }

  TEPHRA_HOST_DEVICE void count(Real<T> x) const {
    simt::atomic_increment(counts[x > 0 ? 0 : x < 0 ? 1 : 2]);
  }
};

}  // namespace tephra::ldl
