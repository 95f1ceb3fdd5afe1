// The one problem behind gemm, gemv and the rank-k updates, and the two kernels that solve it.
#pragma once

#include <array>

#include "control/runtime/queue.hpp"
#include "magmablas/blas/strided.hpp"

namespace tephra::blas {

/// C = alpha op_a(A) op_b(B) + beta C. A factor too small for C reads as zero where it ends.
template <Scalar T>
struct Product {
  Op op_a;
  Op op_b;
  T alpha;
  Batch<T> A;
  Batch<T> B;
  T beta;
  Batch<T> C;
  Uplo uplo = Uplo::full;  ///< The part of C that is read and written.
  bool hermitian = false;  ///< Whether C's diagonal is real, whatever is stored there.
  /// gemv's rules: C is a column stored as a row, and stays as it is if A is empty.
  bool is_gemv = false;

  [[nodiscard]] Index rows() const { return is_gemv ? C.cols : C.rows; }
  [[nodiscard]] Index cols() const { return is_gemv ? C.rows : C.cols; }
  [[nodiscard]] Index depth() const {
    return lesser(op_a == Op::none ? A.cols : A.rows, op_b == Op::none ? B.rows : B.cols);
  }

  /// The products in each sum of a matrix whose inner size is k.
  [[nodiscard]] TEPHRA_HOST_DEVICE Index terms(Index k) const {
    return alpha == T(0) ? 0 : greater<Index>(k, 0);
  }

  /// Whether such a matrix stays as it is.
  [[nodiscard]] TEPHRA_HOST_DEVICE bool is_idle(Index k) const {
    return (is_gemv && k <= 0) || (terms(k) == 0 && beta == T(1));
  }

  [[nodiscard]] TEPHRA_HOST_DEVICE bool reads_c() const { return !(beta == T(0)); }

  /// The new value of an element of C, from its sum and its old value, which is zero if unread.
  [[nodiscard]] TEPHRA_HOST_DEVICE T combine(T sum, Index terms, T old, bool on_diagonal) const {
    // A real beta keeps the parts apart, so that what is not finite in one stays out of the other.
    const T kept = imag(beta) == 0 ? old * real(beta) : old * beta;
    const T result = mul_add(terms == 0 ? T(0) : alpha, sum, kept);
    return hermitian && on_diagonal ? T(real(result)) : result;
  }
};

/// A block of `down` by `across` warps computes a tile of C, and each warp `rows` by `cols` of it.
struct Tiling {
  int down;
  int across;
  int rows;
  int cols;

  [[nodiscard]] TEPHRA_HOST_DEVICE constexpr int warps() const { return down * across; }
  [[nodiscard]] TEPHRA_HOST_DEVICE constexpr int height() const { return down * rows; }
  [[nodiscard]] TEPHRA_HOST_DEVICE constexpr int width() const { return across * cols; }
};

template <Scalar T>
inline constexpr auto tilings = [] {
  if constexpr (is_complex<T>) {
    return std::to_array<Tiling>({{1, 1, 16, 16},
                                  {4, 1, 16, 16},
                                  {1, 4, 16, 16},
                                  {2, 2, 16, 16},
                                  {2, 2, 32, 16},
                                  {2, 2, 32, 32}});
  } else {
    return std::to_array<Tiling>({{1, 1, 16, 16},
                                  {4, 1, 16, 16},
                                  {1, 4, 16, 16},
                                  {2, 1, 16, 32},
                                  {2, 2, 32, 32},
                                  {4, 2, 32, 32},
                                  {2, 2, 64, 32}});
  }
}();

/// Through shared memory, on tensor cores where they are fast. Not for gemv's rules.
template <Scalar T>
TEPHRA_EXPORT void multiply_tiled(Queue& queue, int tiling, const Product<T>& product);

/// The threads of a block of the direct kernel, and the most columns that one of them computes.
inline constexpr int direct_threads = 256;
inline constexpr int direct_width = 4;

struct DirectShape {
  /// The threads that share a sum: a power of two, up to `direct_threads`.
  int splits;
  /// Whether to work on the transpose of the equation, which suits a C of few rows.
  bool transposed;
};

/// Straight from global memory, for tiny matrices and for a C of few rows or columns.
template <Scalar T>
TEPHRA_EXPORT void multiply_direct(Queue& queue, DirectShape shape, const Product<T>& product);

}  // namespace tephra::blas
