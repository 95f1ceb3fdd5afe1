// A panel of the Bunch-Kaufman factorization, in one launch.
#pragma once

#include "magmablas/common/crew.hpp"
#include "magmablas/ldl/ldl.hpp"
#include "magmablas/ldl/pivot.hpp"

namespace tephra::ldl {

/// Left-looking: the matrix that is left to factor is A - L W^H, where W = L D, and only candidates
/// for the pivot are brought up to date. The rows of L and W follow every interchange. The
/// multipliers in A stay where they were first written, which is LAPACK's layout.
template <Scalar T>
struct PanelKernel {
  static constexpr int max_threads = Crew::max_threads;
  static constexpr int min_blocks = 1;

  using R = Real<T>;
  using Searches = Largest<T>[2][Crew::max_warps];
  static_assert(sizeof(Searches) <= sizeof(Progress::exchange));

  /// The pivot's last row changes places with `partner`.
  struct Pivot {
    int order;
    Index partner;
  };

  Uplo uplo;
  Strided<T> A;
  Strided<T> candidates;
  Strided<T> L;
  Strided<T> W;
  Info* ipiv;
  Progress* progress;
  Index end;
  int blocks;

  TEPHRA_DEVICE void operator()() const {
    const Index first = progress->columns;
    Index k = first;
    while (k < end) {
      const Pivot pivot = choose(k, k - first);
      eliminate(k, k - first, pivot);
      crew().sync();
      k += pivot.order;
    }
    clear_unused(k, k - first);
  }

  [[nodiscard]] TEPHRA_DEVICE Crew crew() const { return {simt::block_index(), blocks}; }
  [[nodiscard]] TEPHRA_DEVICE Index stored(Index i) const { return reflect(uplo, A.rows, i); }

  /// The element that stands for both (i, j) and (j, i).
  [[nodiscard]] TEPHRA_DEVICE T& either(Index i, Index j) const {
    return A(greater(i, j), lesser(i, j));
  }

  /// Makes column j, from row k down, a candidate. Returns the row of its largest element off the
  /// diagonal, if it has any. Of equals, the first in memory wins.
  [[nodiscard]] TEPHRA_DEVICE Index nominate(Index j, int candidate, Index k, Index done) const {
    Largest<T> largest{};
    TEPHRA_NO_UNROLL
    for (Index i = k + crew().rank(); i < A.rows; i += crew().size()) {
      T x = blas::conj_if(i < j, either(i, j));
      for (Index c = 0; c < done; ++c) {
        x = mul_add(-L(i, c), conj(W(j, c)), x);
      }
      candidates(i, candidate) = i == j ? T(real(x)) : x;
      if (i != j) {
        largest.add(x, stored(i));
      }
    }
    Searches& searches = *reinterpret_cast<Searches*>(progress->exchange);
    return stored(crew().reduce(largest, searches[candidate]).index());
  }

  [[nodiscard]] TEPHRA_DEVICE Pivot choose(Index k, Index done) const {
    constexpr auto alpha = static_cast<R>(0.6403882032022076);  // (1 + sqrt(17)) / 8
    const Index p = nominate(k, 0, k, done);
    if (k + 1 == A.rows) {
      return {1, k};
    }
    const R diagonal = std::abs(real(candidates(k, 0)));
    const R in_column = lu::magnitude(candidates(p, 0));
    if (std::isnan(diagonal) || diagonal >= alpha * in_column) {
      return {1, k};
    }
    const R in_row = lu::magnitude(candidates(nominate(p, 1, k, done), 1));
    if (diagonal >= alpha * in_column * (in_column / in_row)) {
      return {1, k};
    }
    return {std::abs(real(candidates(p, 1))) >= alpha * in_row ? 1 : 2, p};
  }

  /// Needs no barrier: it leaves the candidates alone, and the thread that overwrites an element of
  /// A is the one that moves it away.
  TEPHRA_DEVICE void eliminate(Index k, Index done, Pivot pivot) const {
    const Index last = k + pivot.order - 1;
    const Index p = pivot.partner;
    const int leading = pivot.order == 1 && p != k ? 1 : 0;
    const R d = real(candidates(exchanged(k, last, p), leading));

    TEPHRA_NO_UNROLL
    for (Index i = k + crew().rank(); i < A.rows; i += crew().size()) {
      const Index from = exchanged(i, last, p);
      if (p != last && i >= last && i != p) {
        either(from, p) = blas::conj_if(from < p, A(i, last));
      }
      T x = W(i, done) = candidates(from, leading);
      if (pivot.order == 2 && i > k) {
        T y = W(i, done + 1) = candidates(from, 1);
        if (i > last) {
          TwoByTwo<T>(T(d), conj(candidates(p, 0)), candidates(p, 1)).solve(x, y);
        }
        A(i, last) = L(i, done + 1) = y;
      } else if (i > k) {
        x = multiplier(x, d);
      }
      A(i, k) = L(i, done) = x;
    }

    TEPHRA_NO_UNROLL
    for (Index c = crew().rank(); c < done && p != last; c += crew().size()) {
      exchange(L(last, c), L(p, c));
      exchange(W(last, c), W(p, c));
    }
    if (crew().rank() == 0) {
      const auto number = static_cast<Info>(stored(p) + 1);
      ipiv[stored(k)] = ipiv[stored(last)] = pivot.order == 1 ? number : -number;
      progress->columns = static_cast<Info>(last + 1);
      if (pivot.order == 1 && is_singular(d) && progress->info == 0) {
        progress->info = static_cast<Info>(stored(k) + 1);
      }
    }
  }

  /// With these zeros the update is the same however far the panel got, so the host need not ask.
  TEPHRA_DEVICE void clear_unused(Index k, Index done) const {
    TEPHRA_NO_UNROLL
    for (Index i = end + crew().rank(); i < A.rows; i += crew().size()) {
      TEPHRA_NO_UNROLL
      for (Index c = i < k ? 0 : done; c < L.cols; ++c) {
        L(i, c) = W(i, c) = T(0);
      }
    }
  }
};

}  // namespace tephra::ldl
