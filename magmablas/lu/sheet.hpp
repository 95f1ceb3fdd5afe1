// Columns of a matrix in shared memory, and what a block does to it between panels.
//
// They are stored by rows, which interchanges move whole. Both sizes are padded to whole steps,
// with anything: what stands outside the matrix never reaches an element inside.
#pragma once

#include "magmablas/lu/resident.hpp"
#include "magmablas/simt/mma.hpp"

namespace tephra::lu {

/// What a panel keeps in shared memory, ahead of the sheet.
template <Scalar T>
struct Board {
  Moves moves;
  Offers<T> offers;
};

template <Scalar T>
struct Sheet {
  static constexpr int step = resident_step;
  using Fragment = simt::Fragment<simt::Wide<T>>;

  static_assert(sizeof(Board<T>) + step * resident_pitch<T>(1) * sizeof(T) ==
                resident_bytes<T>(1, 1));

  int rows;
  int cols;
  int pitch = resident_pitch<T>(cols);
  int first = 0;  ///< The sheet has the columns from this one on, under the matrix's numbers.

  TEPHRA_DEVICE static Board<T>& board() { return simt::shared<Board<T>>(); }
  [[nodiscard]] TEPHRA_DEVICE std::uint16_t offset(int i) const {
    return static_cast<std::uint16_t>(i * pitch);
  }

  TEPHRA_DEVICE T& operator()(int i, int j) const {
    return reinterpret_cast<T*>(&board() + 1)[i * pitch + j - first];
  }

  template <int N>
  [[nodiscard]] TEPHRA_DEVICE simt::Pack<T, N>& pack(int i, int j) const {
    return reinterpret_cast<simt::Pack<T, N>&>((*this)(i, j));
  }

  /// Starts to copy the columns, from row `top` down.
  TEPHRA_DEVICE void load(const Matrix<T>& A, int top = 0) const {
    for_each_run(A, top, [&](Run& run, T* home, int length) {
      TEPHRA_UNROLL
      for (int e = 0; e < step; ++e, home += A.ld) {
        if (e < length) {
          simt::copy_async(run.at[e], *home);
        }
      }
    });
  }

  TEPHRA_DEVICE void store(const Matrix<T>& A, int top = 0) const {
    for_each_run(A, top, [&](const Run run, T* home, int length) {
      TEPHRA_UNROLL
      for (int e = 0; e < step; ++e, home += A.ld) {
        if (e < length) {
          *home = run.at[e];
        }
      }
    });
  }

  /// Makes the moves of the panel at (j, j) in column c, and there `solves` for U.
  TEPHRA_DEVICE void interchange(const Moves to, int j, int c, bool solves = false) const {
    T* const column = &(*this)(0, c);
    T x[step];
    T displaced[step];
    TEPHRA_UNROLL
    for (int i = 0; i < step; ++i) {
      x[i] = column[to.source[i]];
      displaced[i] = (*this)(j + i, c);
    }
    TEPHRA_UNROLL
    for (int i = 0; i < step; ++i) {
      column[to.target[i]] = displaced[i];
    }
    if (solves) {
      TEPHRA_UNROLL
      for (int i = 1; i < step; ++i) {
        const auto L = pack<step>(j + i, j);
        TEPHRA_UNROLL
        for (int k = 0; k < i; ++k) {
          x[i] = mul_add(-L.at[k], x[k], x[i]);
        }
      }
    }
    TEPHRA_UNROLL
    for (int i = 0; i < step; ++i) {
      (*this)(j + i, c) = x[i];
    }
  }

  /// The block makes those moves in all other columns and, right of the panel, solves for U.
  TEPHRA_DEVICE void interchange_and_solve(const Moves& moves, int j) const {
    TEPHRA_NO_UNROLL
    for (int c = first + simt::thread_index(); c < greater(cols - step, j);
         c += simt::block_size()) {
      interchange(moves, j, c < j ? c : c + step, c >= j);
    }
  }

  /// Subtracts L U, of the panel at (j, j), in the columns from `begin` to `end`. Warp number
  /// `warp` of `warps` takes its share of the rows.
  template <int Tiles>
  TEPHRA_DEVICE void update(int j, int begin, int end, int warp, int warps) const {
    const int own = own_row();
    TEPHRA_NO_UNROLL
    for (int top = j + step + 16 * warp; top < rows && begin < end; top += 16 * warps) {
      const bool both = top + 8 < rows;
      const Fragment L = fragment(top + own, j, both);
      int c = begin;
      TEPHRA_NO_UNROLL
      for (; c + 8 * (Tiles - 1) < end; c += 8 * Tiles) {
        subtract<Tiles>(L, j, top + own, c, both);
      }
      TEPHRA_NO_UNROLL
      for (; Tiles > 1 && c < end; c += 8) {
        subtract<1>(L, j, top + own, c, both);
      }
    }
  }

  /// This lane's row of a tile. With the bits reversed, those that are served together differ in
  /// bank.
  TEPHRA_DEVICE static int own_row() {
    const int g = Fragment::row();
    return (g & 1) << 2 | (g & 2) | g >> 2;
  }

  /// This lane's part of row i and, if there are `both`, of row i + 8, from column j on.
  [[nodiscard]] TEPHRA_DEVICE Fragment fragment(int i, int j, bool both) const {
    const auto upper = pack<2>(i, j + Fragment::col());
    const auto lower = pack<2>(both ? i + 8 : i, j + Fragment::col());
    return simt::convert<simt::Wide<T>>(
        simt::Fragment<T>{{{upper.at[0], upper.at[1]}, {lower.at[0], lower.at[1]}}});
  }

  TEPHRA_DEVICE void put(const Fragment& wide, int i, int j, bool both) const {
    const auto part = simt::convert<T>(wide);
    pack<2>(i, j + Fragment::col()) = {{part.at[0][0], part.at[0][1]}};
    if (both) {
      pack<2>(i + 8, j + Fragment::col()) = {{part.at[1][0], part.at[1][1]}};
    }
  }

 private:
  /// A step's columns of one row.
  using Run = simt::Pack<T, step>;

  /// Neighbouring warps take the rows below, and further ones the next columns.
  template <class Visit>
  TEPHRA_DEVICE void for_each_run(const Matrix<T>& A, int top, Visit visit) const {
    const int height = round_up(rows - top, simt::warp_size);
    int down = simt::thread_index();
    TEPHRA_NO_UNROLL
    for (int j = first; j < cols; j += step, down -= height) {
      TEPHRA_NO_UNROLL
      for (; down < height; down += simt::block_size()) {
        if (const int i = top + down; i < rows) {
          T* const home = simt::in_global_memory(&A(i, j));
          // With a constant length, no move has to wait for a register that another still reads.
          j + step <= cols ? visit(pack<step>(i, j), home, step)
                           : visit(pack<step>(i, j), home, cols - j);
        }
      }
    }
  }

  template <int Tiles>
  TEPHRA_DEVICE void subtract(const Fragment& L, int j, int i, int c, bool both) const {
    Fragment sums[Tiles];
    TEPHRA_UNROLL
    for (int n = 0; n < Tiles; ++n) {
      sums[n] = fragment(i, c + 8 * n, both);
    }
    simt::mma(sums, L, [&](int n, int k, int col) { return -(*this)(j + k, c + 8 * n + col); });
    TEPHRA_UNROLL
    for (int n = 0; n < Tiles; ++n) {
      put(sums[n], i, c + 8 * n, both);
    }
  }
};

}  // namespace tephra::lu
