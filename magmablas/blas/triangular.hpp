// The one problem behind trsm and trmm, and the two kernels that solve it for a small triangle.
#pragma once

#include <array>
#include <cstddef>

#include "control/runtime/queue.hpp"
#include "magmablas/blas/strided.hpp"

namespace tephra::blas {

enum class Action : char { solve, multiply };

/// One matrix's problem in the form that every option comes down to: a lower triangle on the left.
template <Scalar T>
struct LowerLeft {
  Strided<T> L;
  Strided<T> B;
};

/// B = alpha op(A)^-1 B or alpha op(A) B, or the same with the triangle on the right.
template <Scalar T>
struct Triangular {
  Action action;
  Side side;
  Uplo uplo;
  Op op;
  Diag diag;
  T alpha;
  Batch<T> A;
  Batch<T> B;

  [[nodiscard]] Index order() const {
    return lesser(lesser(A.rows, A.cols), side == Side::left ? B.rows : B.cols);
  }
  /// The number of vectors in B that the triangle acts on.
  [[nodiscard]] Index width() const { return side == Side::left ? B.cols : B.rows; }

  /// Whether the first element of each vector depends on no other.
  [[nodiscard]] TEPHRA_HOST_DEVICE bool is_forward() const {
    return ((uplo == Uplo::lower) == (op == Op::none)) == (side == Side::left);
  }

  /// The right side is the transpose of the left, and upper is lower with the indices reversed.
  [[nodiscard]] TEPHRA_HOST_DEVICE LowerLeft<T> lower_left(const Matrix<T>& a,
                                                           const Matrix<T>& b) const {
    const bool right = side == Side::right;
    const Strided<T> L = Strided<T>::of(a, op).transposed(right);
    const Strided<T> X = Strided<T>::of(b).transposed(right);
    const Index n = lesser(lesser(L.rows, L.cols), X.rows);
    const Index first = is_forward() ? 0 : n - 1;
    const Index sign = is_forward() ? 1 : -1;
    return {
        {L.data + first * (L.down + L.across), n, n, sign * L.down, sign * L.across, L.conjugated},
        {X.data + first * X.down, n, X.cols, sign * X.down, X.across}};
  }
};

/// The largest order that each variant of the kernel with a lane to a row takes.
inline constexpr std::array row_orders{4, 8, 16};

/// A lane to each row of the triangle, for tiny triangles and few vectors.
template <Scalar T>
TEPHRA_EXPORT void sweep_rows(Queue& queue, int variant, const Triangular<T>& problem);

/// The same for the kernel with a warp to a strip of vectors, which it holds in registers.
template <Scalar T>
inline constexpr auto strip_orders = [] {
  if constexpr (is_complex<T>) {
    return std::array{32, 64};
  } else {
    return std::array{32, 64, 128};
  }
}();

/// The order up to which that kernel multiplies as well as solves.
inline constexpr int strip_multiply_order = 64;

/// An upper bound on its shared memory.
template <Scalar T>
constexpr std::size_t strip_shared_bytes(Index order) {
  const Index blocks = ceil_div<Index>(order, 8);
  return (blocks * (blocks + 1) / 2 + 2) * 64 * sizeof(T) + blocks * 8 * (is_complex<T> ? 24 : 16);
}

/// A warp to a strip of 16 vectors, with the triangle in shared memory.
template <Scalar T>
TEPHRA_EXPORT void sweep_strips(Queue& queue, int variant, const Triangular<T>& problem);

}  // namespace tephra::blas
