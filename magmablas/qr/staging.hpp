// Moves a warp's tiny matrices between global memory and its threads' tiles.
//
// A team only one or two threads deep would use a small part of each memory sector that it touches.
// So the whole warp copies each matrix, in order of address, through shared memory.
#pragma once

#include "magmablas/qr/layout.hpp"
#include "magmablas/simt/simt.hpp"

namespace tephra::qr {

template <Scalar T, Layout L>
class Staging {
  static constexpr int teams = simt::warp_size / L.threads();
  static constexpr int odd_multiple(int size, int unit) { return (ceil_div(size, unit) | 1) * unit; }
  // With these strides no two lanes meet in a bank when each takes its own element.
  static constexpr int ld = L.across == 1 ? L.height() : odd_multiple(L.height(), L.down);
  static constexpr int stride = odd_multiple(ld * L.width(), L.threads());

 public:
  /// The frame of one team, as a matrix whose first element is (slide, slide) of the frame.
  TEPHRA_DEVICE Matrix<T> frame(int team, int slide, Index rows, Index cols) {
    return {frames_ + team * stride + slide * (ld + 1), rows, cols, ld};
  }

  /// Fills the frames. Each lane gives its own team's matrix; the first `count` teams have one.
  TEPHRA_DEVICE void load(const Matrix<T>& A, int slide, int count) {
    if (simt::lane_index() % L.threads() == 0) {
      matrices_[simt::lane_index() / L.threads()] = A.data;
    }
    simt::sync_warp();
    for_each(A, slide, count, [](T& shared, T& global) { simt::copy_async(shared, global); });
    simt::wait_copies();
    simt::sync_warp();
  }

  TEPHRA_DEVICE void store(const Matrix<T>& A, int slide, int count) {
    simt::sync_warp();
    for_each(A, slide, count, [](T& shared, T& global) { global = shared; });
  }

 private:
  template <class Move>
  TEPHRA_DEVICE void for_each(const Matrix<T>& shape, int slide, int count, Move move) {
    constexpr int elements = L.height() * L.width();
    constexpr int lanes = lesser(elements, simt::warp_size);  // That share a matrix.
    constexpr int together = simt::warp_size / lanes;
    const int lane = simt::lane_index();
    TEPHRA_UNROLL
    for (int part = 0; part < ceil_div(elements, lanes); ++part) {
      const int element = part * lanes + lane % lanes;
      const int i = element % L.height();
      const int j = element / L.height();
      const bool inside = i < shape.rows && j < shape.cols;
      const Index offset = i + j * shape.ld;
      TEPHRA_UNROLL
      for (int round = 0; round < teams / together; ++round) {
        const int team = round * together + lane / lanes;
        if (inside && team < count) {
          move(frame(team, slide, 0, 0)(i, j), simt::in_global_memory(matrices_[team])[offset]);
        }
      }
    }
  }

  T* matrices_[teams];
  T frames_[teams * stride];
};

}  // namespace tephra::qr
