// A piece of one factor of a product, in shared memory.
//
// It keeps the orientation that it has in global memory, so that copies are 16 bytes wide, and is
// read through strides known only at run time, so that one kernel serves every transposition.
#pragma once

#include "magmablas/blas/strided.hpp"
#include "magmablas/simt/simt.hpp"

namespace tephra::blas {

/// The extent of a tile along the inner dimension: one cache line.
template <Scalar T>
inline constexpr int tile_depth = 128 / sizeof(T);

/// The rows of op(A), or the columns of op(B), that a block needs.
template <Scalar T>
struct Band {
  const T* data;
  Index ld;
  int size;
  bool deep;  ///< Whether neighbours in memory are neighbours along the inner dimension.

  /// At most `most` rows of A from `first` on, or as many columns if `deep`.
  TEPHRA_DEVICE static Band of(const Matrix<T>& A, bool deep, Index first, int most) {
    const Index left = (deep ? A.cols : A.rows) - first;
    return {A.data + first * (deep ? A.ld : 1), A.ld,
            static_cast<int>(greater<Index>(0, lesser<Index>(left, most))), deep};
  }
};

template <Scalar T, int Size, int Threads>
class FactorTile {
  static constexpr int depth = tile_depth<T>;
  // With this padding no two lanes of add_product meet in a bank.
  static constexpr int wide_ld = Size + 32 / sizeof(T);
  static constexpr int deep_ld = depth + 4;
  using Element = simt::Pack<T, 1>;
  using Vector = simt::Pack<T, simt::vector_length<T>>;

 public:
  /// Starts to copy the next piece of the band, of which `left` inner indices remain, and moves the
  /// band on. What lies outside it becomes zero.
  TEPHRA_DEVICE void fetch(Band<T>& band, int left) {
    if (band.deep) {
      copy<depth, Size, deep_ld>(band, lesser(left, depth), band.size);
      band.data += depth;
    } else {
      copy<Size, depth, wide_ld>(band, band.size, lesser(left, depth));
      band.data += depth * band.ld;
    }
  }

  /// A function from (i, k) to the element (first + i, inner + k).
  [[nodiscard]] TEPHRA_DEVICE auto reader(bool deep, bool conjugate, int first, int inner) const {
    const int outer_step = deep ? deep_ld : 1;
    const int inner_step = deep ? 1 : wide_ld;
    const Element* const corner = elements_ + first * outer_step + inner * inner_step;
    return [=](int i, int k) {
      const Element element = corner[i * outer_step + k * inner_step];
      return conj_if(conjugate, element.at[0]);
    };
  }

 private:
  template <int Rows, int Cols, int Ld>
  TEPHRA_DEVICE void copy(const Band<T>& band, int rows, int cols) {
    constexpr int length = simt::vector_length<T>;
    const Index ld = simt::afresh(band.ld);
    if (simt::is_aligned_for<Vector>(band.data) &&
        ((static_cast<int>(ld) | rows) & (length - 1)) == 0) {
      constexpr int down = Rows / length;
      constexpr int across = Threads / down;
      static_assert(Threads % down == 0 && Cols % across == 0);
      const int i = simt::thread_index() % down * length;
      const int j = simt::thread_index() / down;
      const int end = i < rows ? cols - j : 0;
      const T* from = band.data + i + j * ld;
      TEPHRA_UNROLL
      for (int c = 0; c < Cols; c += across, from += across * ld) {
        auto* const to = reinterpret_cast<Vector*>(&elements_[i + (j + c) * Ld]);
        if (c < end) {
          simt::copy_bytes_async<sizeof(Vector)>(to, from);
        } else {
          *to = {};
        }
      }
      return;
    }
    constexpr int across = Threads / Rows;
    static_assert(Threads % Rows == 0);
    const int i = simt::thread_index() % Rows;
    const int end = i < rows ? cols : 0;
    int j = simt::thread_index() / Rows;
    TEPHRA_NO_UNROLL
    for (const T* from = band.data + i + j * ld; j < Cols; j += across, from += across * ld) {
      T& to = elements_[i + j * Ld].at[0];
      if (j < end) {
        simt::copy_async(to, *from);
      } else {
        to = T(0);
      }
    }
  }

  alignas(Vector) Element elements_[greater(wide_ld * depth, deep_ld* Size)];
};

}  // namespace tephra::blas
