// One thread's rows of a matrix that a team factors in registers.
//
// Rows never move between threads. Each knows the place that the interchanges have given it, and
// is stored there at the end. Registers cannot be indexed at run time, so the steps are unrolled
// over the column slots, and a narrow matrix takes the last of them.
#pragma once

#include "magmablas/lu/panel.hpp"
#include "magmablas/lu/search.hpp"

namespace tephra::lu {

template <Scalar T, PanelShape S>
struct Rows {
  static constexpr int vector_length = simt::vector_length<T>;
  using Vector = simt::Pack<T, vector_length>;

  /// A row in shared memory. Those of a warp's teams start in different banks.
  struct Posted {
    Vector part[S.cols / vector_length | 1];

    TEPHRA_DEVICE T& operator[](int c) { return part[c / vector_length].at[c % vector_length]; }
  };

  /// Whether a lane that has finished sits out the elimination, and so reads nothing that is
  /// posted.
  static constexpr bool sits_out = S.rows == 1 && S.lanes < simt::warp_size;

  T at[S.rows][S.cols];
  int place[S.rows];  ///< Negative for a row that the matrix does not have.

  /// Fills the slots from `first` on with A's columns, from the rows `from` that are not negative.
  TEPHRA_DEVICE void load(const Matrix<T>& A, int first, const int (&from)[S.rows]) {
    for_each(A, first, from,
             [&](int r, int c, bool inside, const T& home) { at[r][c] = inside ? home : T(0); });
  }

  TEPHRA_DEVICE void store(const Matrix<T>& A, int first, const int (&to)[S.rows]) const {
    for_each(A, first, to, [&](int r, int c, bool inside, T& home) {
      if (inside) {
        home = at[r][c];
      }
    });
  }

  /// This thread's best claim in slot C, from place j down.
  template <int C>
  [[nodiscard]] TEPHRA_DEVICE Claim<T> claim(int j) const {
    Claim<T> best{};
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      const Claim<T> own = Claim<T>::of(at[r][C], place[r]);
      if (r == 0) {
        best = place[r] >= j ? own : best;
      } else {
        best.contest(own, place[r] >= j);
      }
    }
    return best;
  }

  /// The place of the pivot in slot C, for a team within a warp.
  template <int C>
  [[nodiscard]] TEPHRA_DEVICE int search_lanes(int j) const {
    static_assert(S.height() <= simt::warp_size);
    const auto [tag, close] = brief_contest<S.lanes, S.rows>(
        [&](int r) { return Brief::of(Claim<T>::of(at[r][C], 0), place[r] >= j, place[r]); });
    if (close) [[unlikely]] {
      return claim<C>(j).template best<S.lanes>().row();
    }
    return tag;
  }

  /// Interchanges places j and p, and posts the new row j from slot C on.
  template <int C>
  TEPHRA_DEVICE void promote(int j, int p, Posted& posted) {
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      if (place[r] == p) {
        TEPHRA_UNROLL
        for (int v = C / vector_length; v < S.cols / vector_length; ++v) {
          Vector part;
          TEPHRA_UNROLL
          for (int e = 0; e < vector_length; ++e) {
            part.at[e] = at[r][v * vector_length + e];
          }
          posted.part[v] = part;
        }
      }
      place[r] = place[r] == p ? j : place[r] == j ? p : place[r];
    }
  }

  /// Turns slot C below place j into multipliers, and subtracts those multiples of the posted row.
  template <int C>
  TEPHRA_DEVICE void eliminate(int j, T inverse_pivot, const Posted& posted) {
    if (sits_out && place[0] <= j) {
      return;
    }
    // Other finished rows take part with a multiplier of zero, which is cheaper.
    T factor[S.rows];
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      factor[r] = place[r] > j ? at[r][C] * inverse_pivot : T(0);
      at[r][C] = place[r] > j ? factor[r] : at[r][C];
    }
    TEPHRA_UNROLL
    for (int v = (C + 1) / vector_length; v < S.cols / vector_length; ++v) {
      const Vector part = posted.part[v];
      TEPHRA_UNROLL
      for (int c = greater(C + 1, v * vector_length); c < (v + 1) * vector_length; ++c) {
        TEPHRA_UNROLL
        for (int r = 0; r < S.rows; ++r) {
          at[r][c] = mul_add(-factor[r], part.at[c % vector_length], at[r][c]);
        }
      }
    }
  }

 private:
  template <class Move>
  TEPHRA_DEVICE static void for_each(const Matrix<T>& A, int first, const int (&row)[S.rows],
                                     Move move) {
    const auto cols = static_cast<unsigned>(A.cols);
    const unsigned present = (cols >= 32 ? ~0U : (1U << cols) - 1) << first;
    const Index ld = simt::afresh(A.ld);
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      const unsigned inside = simt::afresh(row[r] >= 0 ? present : 0U);
      T* home = A.data + row[r] - first * ld;
      if (S.rows == 1 && S.lanes < simt::warp_size && row[r] >= 0 &&
          cols == S.cols) {  // Spares a test of each column.
        TEPHRA_UNROLL
        for (int c = 0; c < S.cols; ++c, home += ld) {
          move(r, c, true, *home);
        }
        continue;
      }
      TEPHRA_UNROLL
      for (int c = 0; c < S.cols; ++c, home += ld) {
        move(r, c, (inside & (1U << c)) != 0, *home);
      }
    }
  }
};

}  // namespace tephra::lu
