// The two products with a block of reflectors V: W = V^H C, and C += V Y.
//
// Each warp has a strip of C of its own, so no sum crosses warps. The block shares V, which flows
// through shared memory in chunks of rows, one arriving while the last is used.
#pragma once

#include "magmablas/common/chunk.hpp"
#include "magmablas/common/strip.hpp"
#include "magmablas/qr/slab.hpp"
#include "magmablas/simt/mma.hpp"

namespace tephra::qr {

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
      simt::wait_copies();
      simt::sync_block();
      Rows rows;
      C.load(top, rows);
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

  TEPHRA_DEVICE static int last_chunk(Slab slab) { return (slab.last - 1) / height * height; }

  /// Starts to copy a chunk of V, as the unit lower triangular matrix that it stands for.
  template <int Ld>
  TEPHRA_DEVICE void fetch(const Matrix<T>& V, int top, int turn) {
    Chunk<T, height, Width, Ld>::fetch(chunks_[turn], V, top, true);
  }

  alignas(16) T chunks_[2][Width * greater(project_ld, expand_ld)];
};

}  // namespace tephra::qr
