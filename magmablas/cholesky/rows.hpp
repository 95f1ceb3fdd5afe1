// Factorization and substitution on whole rows held in registers.
//
// A finished column passes through shared memory, from which every lane reads all of it in wide
// loads. An element depends only on those to its left and above, so whatever stands above the
// diagonal or outside the matrix, NaN included, never reaches one that counts.
#pragma once

#include <cmath>
#include <limits>

#include "control/core/limits.hpp"
#include "magmablas/common/layout.hpp"
#include "magmablas/simt/math.hpp"

namespace tephra::cholesky {

template <std::floating_point R>
inline constexpr R largest_finite = std::numeric_limits<R>::max();

/// 1 / sqrt(pivot), also of a subnormal. Zero for one that is infinite or not positive.
template <std::floating_point R>
TEPHRA_DEVICE R column_scale(R pivot) {
  const bool tiny = pivot < least_normal<R>;
  const R scale = simt::rsqrt(pivot * (tiny ? R(0x1p64) : R(1))) * (tiny ? R(0x1p32) : R(1));
  return pivot > 0 && pivot <= largest_finite<R> ? scale : 0;
}

/// What a pivot leaves on the diagonal. As in LAPACK, one that is refused stays as it is.
template <std::floating_point R>
TEPHRA_DEVICE R diagonal_of(R pivot) {
  return pivot > 0 ? std::sqrt(pivot) : pivot;
}

/// One lane's rows of a lower trapezoid. Slot r of a team's i-th lane is row i + r L.down.
template <Scalar T, Layout L>
struct Rows {
  static_assert(L.across == 1 && L.down <= simt::warp_size);

  T at[L.rows][L.cols];
  Real<T> pivot[L.rows];  ///< The diagonal, which is kept apart. Only factor() uses it.

  TEPHRA_DEVICE static int row(int r) { return simt::lane_index() % L.down + r * L.down; }

  /// The columns of slot r that are below the diagonal in some lane.
  TEPHRA_DEVICE static constexpr int length(int r) { return lesser((r + 1) * L.down - 1, L.cols); }

  /// Factors the first `cols` columns, a number on which the warp agrees. It leaves the factor
  /// below the diagonal of `at`, the pivots in `pivot`, and column j at `column(j)`: the team's
  /// own shared memory, aligned to 16 bytes. With one `Span`, column j + 2 may use that again.
  /// Only the first `height` rows are written there.
  template <int Span = L.cols, class Column>
  TEPHRA_DEVICE void factor(int cols, Column column, int height = L.height()) {
    for_columns<lesser(L.cols, L.height() - 1), 4>(cols, [&](auto index) {
      constexpr int J = decltype(index)::value;
      catch_up<J, Span, false>(column);
      factor_column<J>(column(J), height);
      eliminate<J, J + 1, (J / Span + 1) * Span, false>(column(J));
    });
  }

  /// LAPACK's info for the leading n by n part, after factor(). All lanes of a team get it.
  [[nodiscard]] TEPHRA_DEVICE int info(int n) const {
    int first = n;
    TEPHRA_UNROLL
    for (int r = 0; r < L.rows; ++r) {
      first = pivot[r] > 0 ? first : lesser(first, row(r));
    }
    if (simt::any(first < n)) [[unlikely]] {
      for (int mask = 1; mask < L.down; mask *= 2) {
        first = lesser(first, simt::shuffle_word_xor(first, mask));
      }
    }
    return first < n ? first + 1 : 0;
  }

  /// Multiplies the first `cols` columns of rows that lie wholly below a factored block by its
  /// inverse adjoint. `column` is as factor() left it, and `scales` the reciprocals of the
  /// diagonal.
  template <int Span, class Column>
  TEPHRA_DEVICE void substitute(int cols, Column column, const Real<T>* scales) {
    static_assert(L.rows == 1 && L.down >= L.cols);
    for_columns<L.cols, 8>(cols, [&](auto index) {
      constexpr int J = decltype(index)::value;
      catch_up<J, Span, true>(column);
      at[0][J] = at[0][J] * scales[J];
      eliminate<J, J + 1, (J / Span + 1) * Span, true>(column(J));
    });
  }

 private:
  /// Takes `step` for at least the first `cols` of `Count` columns. They go in groups, since steps
  /// overlap only where no branch parts them.
  template <int Count, int Group, class Step>
  TEPHRA_DEVICE static void for_columns(int cols, Step step) {
    simt::static_for<ceil_div(Count, Group)>([&](auto group) {
      constexpr int first = decltype(group)::value * Group;
      if (first == 0 || first < cols) {
        simt::static_for<lesser(first + Group, Count), first>(step);
      }
    });
  }

  template <int J>
  TEPHRA_DEVICE void factor_column(T* column, int height) {
    constexpr int top = (J + 1) / L.down;
    const int owner = (simt::lane_index() & -L.down) + J % L.down;
    const Real<T> scale = column_scale(simt::shuffle(pivot[J / L.down], owner));
    // Each lane keeps its own pivots up to date, so the next need not wait for shared memory.
    TEPHRA_UNROLL
    for (int r = top; r < L.rows; ++r) {
      at[r][J] = at[r][J] * scale;
      if (row(r) < height) {
        column[row(r)] = at[r][J];
      }
      if (r > top || row(r) > J) {
        pivot[r] = real(mul_add(-at[r][J], conj(at[r][J]), T(pivot[r])));
      }
    }
    simt::sync_warp();
  }

  /// A column is eliminated at once only within its span. Each later span catches up when it
  /// starts, so that columns that the matrix does not have cost nothing.
  template <int J, int Span, bool Whole, class Column>
  TEPHRA_DEVICE void catch_up(Column column) {
    simt::static_for<J % Span == 0 ? J : 0>([&](auto index) {
      constexpr int K = decltype(index)::value;
      eliminate<K, J, J + Span, Whole>(column(K));
    });
  }

  /// Subtracts column J's share from the columns from `First` to `End`, in `Whole` rows or up to
  /// the diagonal.
  template <int J, int First, int End, bool Whole>
  TEPHRA_DEVICE void eliminate(const T* column) {
    constexpr int step = simt::vector_length<T>;
    TEPHRA_UNROLL
    for (int first = First / step * step; first < End; first += step) {
      const auto part = *reinterpret_cast<const simt::Pack<T, step>*>(column + first);
      TEPHRA_UNROLL
      for (int e = 0; e < step; ++e) {
        const int c = first + e;
        TEPHRA_UNROLL
        for (int r = 0; r < L.rows; ++r) {
          if (c >= First && (Whole || c < length(r))) {
            at[r][c] = mul_add(-at[r][J], conj(part.at[e]), at[r][c]);
          }
        }
      }
    }
  }
};

}  // namespace tephra::cholesky
