// Two more things that a block of reflectors can be applied to, with the interface of a Strip.
#pragma once

#include "magmablas/common/strip.hpp"

namespace tephra::qr {

/// Sixteen columns of A^H. Applying Q^H to them from the left applies Q to A from the right.
template <Scalar T>
class AdjointStrip {
 public:
  using Fragment = simt::Fragment<T>;

  TEPHRA_DEVICE AdjointStrip(const Matrix<T>& A, Index first)
      : A_(A.sub(first, 0, A.rows - first, A.cols)) {}

  [[nodiscard]] TEPHRA_DEVICE bool empty() const { return A_.rows <= 0; }

  template <int N>
  TEPHRA_DEVICE void load(int top, Fragment (&part)[N]) const {
    for_each(top, part, [](T& mine, bool inside, T& home) { mine = inside ? conj(home) : T(0); });
  }

  template <int N>
  TEPHRA_DEVICE void store(int top, const Fragment (&part)[N]) const {
    for_each(top, part, [](const T& mine, bool inside, T& home) {
      if (inside) {
        home = conj(mine);
      }
    });
  }

 private:
  template <class Part, int N, class Move>
  TEPHRA_DEVICE void for_each(int top, Part (&part)[N], Move move) const {
    T* const origin = &A_(Fragment::row(), top + Fragment::col());
    const int height = static_cast<int>(A_.cols) - top - Fragment::col();
    TEPHRA_UNROLL
    for (int e = 0; e < 4 * N; ++e) {
      const int i = e / 4 * 8 + e / 2 % 2;
      const int half = e % 2;
      move(part[e / 4].at[half][i % 2], i < height && 8 * half + Fragment::row() < A_.rows,
           origin[i * A_.ld + 8 * half]);
    }
  }

  Matrix<T> A_;
};

/// Sixteen columns that read as the identity's, whatever they hold: reflectors, about to be
/// overwritten with the columns of Q.
template <Scalar T>
class IdentityStrip : public Strip<T> {
 public:
  using Fragment = simt::Fragment<T>;

  TEPHRA_DEVICE IdentityStrip(const Matrix<T>& A, Index first)
      : Strip<T>(A, first), first_(static_cast<int>(first)) {}

  template <int N>
  TEPHRA_DEVICE void load(int top, Fragment (&part)[N]) const {
    const int gap = first_ + Fragment::row() - top - Fragment::col();
    TEPHRA_UNROLL
    for (int e = 0; e < 4 * N; ++e) {
      const int i = e / 4 * 8 + e / 2 % 2;
      part[e / 4].at[e % 2][i % 2] = T(i - e % 2 * 8 == gap ? 1 : 0);
    }
  }

 private:
  int first_;
};

}  // namespace tephra::qr
