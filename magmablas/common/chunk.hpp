// How a block brings a few rows of a panel to shared memory.
#pragma once

#include "magmablas/simt/simt.hpp"

namespace tephra {

/// `Height` rows of `Width` columns, which lie `Ld` apart.
template <Scalar T, int Height, int Width, int Ld>
class Chunk {
 public:
  /// Starts to copy the rows of A from `top` on, with zeros for what lies outside A. If
  /// `unit_lower`, A reads as unit lower triangular.
  TEPHRA_DEVICE static void fetch(T* chunk, const Matrix<T>& A, int top, bool unit_lower) {
    constexpr int run = simt::vector_length<T>;
    const int rows = static_cast<int>(A.rows) - top;
    const int cols = static_cast<int>(A.cols);
    const int depth = unit_lower ? lesser(top, Width) : Width;
    if (depth == Width && rows >= Height && simt::is_aligned_for<simt::Pack<T, run>>(A.data) &&
        A.ld % run == 0) {
      copy_rows<run, true>(chunk, A, top, cols, -1);
    } else {
      const int i = row<1>();
      const int end = i < rows ? cols : 0;
      copy_rows<1, false>(chunk, A, top, lesser(end, i + depth), i + depth < end ? i + depth : -1);
    }
  }

 private:
  /// A thread takes `Run` rows from this one on, in every few columns.
  template <int Run>
  TEPHRA_DEVICE static int row() {
    return (simt::thread_index() & (Height / Run - 1)) * Run;
  }

  /// Copies this thread's columns before `end`. The others get zeros, but column `one` gets a 1.
  template <int Run, bool Aligned>
  TEPHRA_DEVICE static void copy_rows(T* chunk, const Matrix<T>& A, int top, int end, int one) {
    const int step = simt::block_size() / (Height / Run);
    int j = simt::thread_index() / (Height / Run);
    T* to = chunk + row<Run>() + j * Ld;
    const T* from = &A(top + row<Run>(), j);
    const Index stride = step * A.ld;
    TEPHRA_NO_UNROLL
    for (; j < end; j += step, to += step * Ld, from += stride) {
      if constexpr (Aligned) {
        simt::copy_bytes_async<Run * sizeof(T)>(to, from);
      } else {
        simt::copy_async(*to, *from);
      }
    }
    TEPHRA_NO_UNROLL
    for (; j < Width; j += step, to += step * Ld) {
      *reinterpret_cast<simt::Pack<T, Run>*>(to) = {{T(j == one ? 1 : 0)}};
    }
  }
};

}  // namespace tephra
