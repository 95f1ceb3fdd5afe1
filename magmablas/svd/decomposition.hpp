// A singular value decomposition in the registers of one thread.
//
// It rotates the columns of G, which is A or its adjoint, and those of the identity with them,
// until G = U diag(S) and the identity has become V.
#pragma once

#include "magmablas/svd/magnitude.hpp"
#include "magmablas/svd/rotation.hpp"

namespace tephra::svd {

/// A loop to `end`, at most N, that unrolls, and so may index registers.
template <int N, class Body>
TEPHRA_DEVICE void each_below(int end, Body body) {
  TEPHRA_UNROLL
  for (int i = 0; i < N; ++i) {
    if (i < end) {
      body(i);
    }
  }
}

template <int N, class Body>
TEPHRA_DEVICE void each(Body body) {
  each_below<N>(N, body);
}

/// What lies outside the m by n matrix is zero in `left`, and stays so.
template <Scalar T, int N>
class Decomposition {
  using R = Real<T>;

 public:
  struct Column {
    T left[N];
    T right[N];
    R squares;
  };

  Column columns[N];
  Scaling<R> scaling;

  TEPHRA_DEVICE explicit Decomposition(const Matrix<T>& A)
      : m_(static_cast<int>(greater(A.rows, A.cols))),
        n_(static_cast<int>(lesser(A.rows, A.cols))) {
    Span span;
    each<N>([&](int j) {
      int size = 0;
      each<N>([&](int i) {
        const bool inside = i < m_ && j < n_;
        columns[j].left[i] = !inside ? T(0) : A.rows < A.cols ? conj(A(j, i)) : A(i, j);
        columns[j].right[i] = T(i == j ? 1 : 0);
        size = greater(size, magnitude(columns[j].left[i]));
      });
      span.add(size);
    });
    scaling = span.scaling<R>();
    each<N>([&](int j) {
      each<N>([&](int i) { columns[j].left[i] = scaled(columns[j].left[i], scaling); });
    });
  }

  /// Returns whether it has converged.
  TEPHRA_DEVICE bool sweep() {
    Findings findings;
    each_below<N>(N - 1, [&](int round) {
      each<N / 2>([&](int index) {
        const Pair pair = match(N, round, index);
        rotate(lesser(pair.first, pair.second), greater(pair.first, pair.second), findings);
      });
    });
    return !findings.call_for_more();
  }

  /// Equal columns keep their order, so the padding stays last.
  TEPHRA_DEVICE void sort() {
    each<N>([&](int j) { columns[j].squares = squares_of(columns[j].left); });
    each<N>([&](int pass) {
      each_below<N>(N - 1 - pass, [&](int j) {
        const Column first = columns[j];
        const Column second = columns[j + 1];
        const bool swaps = first.squares < second.squares;
        columns[j] = swaps ? second : first;
        columns[j + 1] = swaps ? first : second;
      });
    });
  }

  TEPHRA_DEVICE void normalize() {
    each<N>([&](int j) {
      R squares = columns[j].squares;
      if (squares < scaling.floor && j < n_) {
        complete(j);
        squares = squares_of(columns[j].left);
      }
      const R inverse = simt::rsqrt(squares);
      each<N>([&](int i) { columns[j].left[i] = columns[j].left[i] * inverse; });
    });
  }

 private:
  TEPHRA_DEVICE static R squares_of(const T (&x)[N]) {
    R sum = 0;
    each<N>([&](int i) { sum = add_square(x[i], sum); });
    return sum;
  }

  TEPHRA_DEVICE void rotate(int p, int q, Findings& findings) {
    if (q < n_) {
      Gram<T> gram;
      each<N>([&](int i) { gram.add(columns[p].left[i], columns[q].left[i]); });
      const Rotation<T> rotation(gram, {scaling.floor}, findings);
      each<N>([&](int i) {
        rotation.apply(columns[p].left[i], columns[q].left[i]);
        rotation.apply(columns[p].right[i], columns[q].right[i]);
      });
    }
  }

  /// Replaces column j by what its predecessors leave of the axis that they cover least. Its
  /// square is at least 1 / N, so one projection is enough.
  TEPHRA_DEVICE void complete(int j) {
    R least = 2;
    int axis = 0;
    T shadow[N] = {};
    each<N>([&](int i) {
      R covered = 0;
      each_below<N>(j, [&](int k) { covered = add_square(columns[k].left[i], covered); });
      if (i < m_ && covered < least) {
        least = covered;
        axis = i;
        each_below<N>(j, [&](int k) { shadow[k] = conj(columns[k].left[i]); });
      }
    });
    each<N>([&](int i) {
      T& u = columns[j].left[i];
      u = T(i == axis ? 1 : 0);
      each_below<N>(j, [&](int k) { u -= columns[k].left[i] * shadow[k]; });
    });
  }

  int m_;
  int n_;
};

}  // namespace tephra::svd
