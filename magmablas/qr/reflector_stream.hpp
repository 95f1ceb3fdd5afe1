// The two products with a block of reflectors V: W = V^H C, and C += V Y.
//
// Each warp has a strip of C of its own, so no sum crosses warps. The block shares V, which flows
// through shared memory in chunks of rows, one arriving while the last is used.
#pragma once

#include "magmablas/common/strip.hpp"
#include "magmablas/simt/mma.hpp"

namespace tephra::qr {

/// Rows [first, last) of a matrix. `first` is a multiple of every chunk's height.
struct Slab {
  static constexpr int granule = 32;

  int first;
  int last;
};

template <Scalar T, int Width>
class ReflectorStream {
  static constexpr int height = is_complex<T> ? 16 : 32;
  // Each product reads a chunk in its own direction, and avoids bank conflicts by its own padding.
  static constexpr int project_ld = height + (sizeof(T) == 16 ? 1 : 8);
  static constexpr int expand_ld = height + simt::vector_length<T>;

 public:
  using Sum = simt::Fragment<simt::Wide<T>>;
  /// Width rows of a strip: W or Y.
  using Coefficients = Sum[Width / 8];

  /// W += V^H C over the rows of `slab`. All threads of the block take part.
  template <class Operand>
  TEPHRA_DEVICE void project(const Matrix<T>& V, Slab slab, const Operand& C, Coefficients& W) {
    Rows next;
    fetch<project_ld>(V, slab.first, 0);
    C.load(slab.first, next);
    int turn = 0;
    TEPHRA_NO_UNROLL
    for (int top = slab.first; top < slab.last; top += height, turn ^= 1) {
      Rows rows;
      TEPHRA_UNROLL
      for (int k = 0; k < height / 8; ++k) {
        rows[k] = next[k];
      }
      simt::wait_copies();
      simt::sync_block();
      if (top + height < slab.last) {
        fetch<project_ld>(V, top + height, turn ^ 1);
        C.load(top + height, next);
      }
      if (!C.empty()) {
        const T* const chunk = chunks_[turn];
        TEPHRA_UNROLL
        for (int k = 0; k < height / 8; ++k) {
          simt::mma(W, simt::convert<simt::Wide<T>>(rows[k]), [=](int n, int i, int j) {
            return conj(chunk[(8 * k + i) + (8 * n + j) * project_ld]);
          });
        }
      }
    }
  }

  /// Starts expand(), so that its first chunk arrives while Y is computed. No warp may still be in
  /// project().
  TEPHRA_DEVICE void prepare_to_expand(const Matrix<T>& V, Slab slab) {
    fetch<expand_ld>(V, last_chunk(slab), 0);
  }

  /// C += V Y over the rows of `slab`: upwards, to meet first what project() left in the cache.
  template <class Operand>
  TEPHRA_DEVICE void expand(const Matrix<T>& V, Slab slab, const Coefficients& Y,
                            const Operand& C) {
    int turn = 0;
    TEPHRA_NO_UNROLL
    for (int top = last_chunk(slab); top >= slab.first; top -= height, turn ^= 1) {
      Rows rows;
      C.load(top, rows);
      simt::wait_copies();
      simt::sync_block();
      if (top > slab.first) {
        fetch<expand_ld>(V, top - height, turn ^ 1);
      }
      if (C.empty()) {
        continue;
      }
      const T* const chunk = chunks_[turn];
      Sum change[height / 8] = {};
      TEPHRA_UNROLL
      for (int k = 0; k < Width / 8; ++k) {
        simt::mma(change, Y[k], [=](int n, int i, int j) {
          return chunk[(8 * n + j) + (8 * k + i) * expand_ld];
        });
      }
      TEPHRA_UNROLL
      for (int n = 0; n < height / 8; ++n) {
        rows[n] += simt::convert<T>(change[n]);
      }
      C.store(top, rows);
    }
  }

 private:
  using Rows = simt::Fragment<T>[height / 8];
  using Vector = simt::Pack<T, simt::vector_length<T>>;

  TEPHRA_DEVICE static int last_chunk(Slab slab) { return (slab.last - 1) / height * height; }

  /// Starts to copy a chunk of V, as the unit lower triangular matrix that it stands for.
  template <int Ld>
  TEPHRA_DEVICE void fetch(const Matrix<T>& V, int top, int turn) {
    const int cols = static_cast<int>(V.cols);
    const bool plain = top >= Width && top + height <= static_cast<int>(V.rows) &&
                       simt::is_aligned_for<Vector>(V.data) && V.ld % simt::vector_length<T> == 0;
    if (plain) {
      for_each<Ld, simt::vector_length<T>>(V, top, turn, [=](int, int j, T& to, const T& from) {
        if (j < cols) {
          simt::copy_bytes_async<sizeof(Vector)>(&to, &from);
        } else {
          reinterpret_cast<Vector&>(to) = {};
        }
      });
      return;
    }
    const int rows = static_cast<int>(V.rows) - top;
    const int depth = lesser(top, Width);
    for_each<Ld, 1>(V, top, turn, [=](int i, int j, T& to, const T& from) {
      const bool inside = i < rows && j < cols;
      if (inside && i + depth > j) {
        simt::copy_async(to, from);
      } else {
        to = T(inside && i + depth == j ? 1 : 0);
      }
    });
  }

  /// Deals out a chunk to the block in runs of `Run` rows.
  template <int Ld, int Run, class Copy>
  TEPHRA_DEVICE void for_each(const Matrix<T>& V, int top, int turn, Copy copy) {
    constexpr int runs = height / Run;
    const int i = simt::thread_index() % runs * Run;
    const int step = simt::block_size() / runs;
    const T* from = &V(top + i, simt::thread_index() / runs);
    TEPHRA_NO_UNROLL
    for (int j = simt::thread_index() / runs; j < Width; j += step, from += step * V.ld) {
      copy(i, j, chunks_[turn][i + j * Ld], *from);
    }
  }

  alignas(16) T chunks_[2][Width * greater(project_ld, expand_ld)];
};

}  // namespace tephra::qr
