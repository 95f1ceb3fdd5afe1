// Moves a warp's tiny matrices between global memory and its threads' tiles.
//
// A team only a few threads deep would use a small part of each memory sector that it touches.
// So the whole warp copies each matrix, in order of address, through shared memory.
#pragma once

#include "magmablas/common/layout.hpp"
#include "magmablas/simt/simt.hpp"

namespace tephra {

template <Scalar T, Layout L>
class Staging {
  static_assert(L.height() <= simt::warp_size);
  static constexpr int teams = simt::warp_size / L.threads();
  static constexpr int odd_multiple(int size, int unit) {
    return (ceil_div(size, unit) | 1) * unit;
  }
  // With these strides no two lanes meet in a bank when each takes its own element.
  static constexpr int ld = L.across == 1 ? L.height() : odd_multiple(L.height(), L.down);
  static constexpr int stride = odd_multiple(ld * L.width(), L.threads());

 public:
  /// The frame of one team, as a matrix whose first element is (slide, slide) of the frame.
  TEPHRA_DEVICE Matrix<T> frame(int team, int slide, Index rows, Index cols) {
    return {frames_ + team * stride + slide * (ld + 1), rows, cols, ld};
  }

  /// Fills the frames. Each lane gives its own team's matrix; the first `count` teams have one.
  /// Unless the batch `varies`, all have one shape.
  TEPHRA_DEVICE void load(const Matrix<T>& A, int slide, int count, bool varies) {
    for_each(A, slide, count, varies,
             [](T& shared, T& global) { simt::copy_async(shared, global); });
    simt::wait_copies();
    simt::sync_warp();
  }

  TEPHRA_DEVICE void store(const Matrix<T>& A, int slide, int count, bool varies) {
    simt::sync_warp();
    for_each(A, slide, count, varies, [](T& shared, T& global) { global = shared; });
  }

 private:
  template <class Move>
  TEPHRA_DEVICE void for_each(const Matrix<T>& own, int slide, int count, bool varies, Move move) {
    varies ? for_each<true>(own, slide, count, move) : for_each<false>(own, slide, count, move);
  }

  /// With one shape, all that changes from a round to the next is a pointer.
  template <bool Varies, class Move>
  TEPHRA_DEVICE void for_each(const Matrix<T>& own, int slide, int count, Move move) {
    // A matrix goes in parts of a few whole columns, or several matrices go in one part.
    constexpr int columns = lesser(L.width(), simt::warp_size / L.height());
    constexpr int lanes = columns * L.height();
    constexpr int parts = ceil_div(L.width(), columns);
    constexpr int together = simt::warp_size / lanes;
    constexpr int rounds = ceil_div(teams, together);
    constexpr int in_flight = Varies ? 1 : lesser(rounds, ceil_div(16, parts));

    const int lane = simt::lane_index();
    const int i = lane % L.height();
    const int j = lane % lanes / L.height();
    const int own_shape = static_cast<int>(own.rows) << 8 | static_cast<int>(own.cols);
    TEPHRA_NO_UNROLL
    for (int first = 0; first < rounds; first += in_flight) {
      TEPHRA_UNROLL
      for (int round = first; round < first + in_flight; ++round) {
        const int team = round * together + lane / lanes;
        const int holder = team * L.threads() % simt::warp_size;
        const int shape = Varies ? simt::shuffle_word(own_shape, holder) : own_shape;
        const Index global_ld = Varies ? simt::shuffle_word(own.ld, holder) : own.ld;
        T* global = simt::shuffle_pointer(own.data, holder) + i + j * global_ld;
        T* const shared = &frame(team, slide, 0, 0)(i, j);
        const bool takes_part = team < count && i < shape >> 8 && lane < together * lanes;
        const int end = takes_part ? (shape & 255) - j : 0;
        TEPHRA_UNROLL
        for (int part = 0; part < parts; ++part, global += columns * global_ld) {
          if (part * columns < end) {
            move(shared[part * columns * ld], *global);
          }
        }
      }
    }
  }

  T frames_[teams * stride];
};

}  // namespace tephra
