// A warp's matrix product: on FP64 tensor cores where they are fast, else on the ordinary units.
#pragma once

#include <type_traits>

#include "magmablas/simt/simt.hpp"

namespace tephra::simt {

/// The type in which products of T are formed. FP64 tensor cores match the peak of the FP32 units
/// and come much nearer to it, so single precision is widened for them.
template <Scalar T>
using Wide = std::conditional_t<has_fp64_tensor_cores,
                                std::conditional_t<is_complex<T>, Complex<double>, double>, T>;

template <Scalar To, Scalar From>
TEPHRA_DEVICE To convert(From x) {
  if constexpr (is_complex<To>) {
    return {static_cast<Real<To>>(x.re), static_cast<Real<To>>(x.im)};
  } else {
    return static_cast<To>(x);
  }
}

/// A 16 by 8 matrix spread over a warp. `at[h][e]` is element (row() + 8 h, col() + e).
template <Scalar T>
struct Fragment {
  T at[2][2];

  TEPHRA_DEVICE static int row() { return lane_index() >> 2; }
  TEPHRA_DEVICE static int col() { return 2 * (lane_index() & 3); }

  TEPHRA_DEVICE void operator+=(const Fragment& other) {
    TEPHRA_UNROLL
    for (int i = 0; i < 4; ++i) {
      at[i / 2][i % 2] += other.at[i / 2][i % 2];
    }
  }
};

template <Scalar To, Scalar From>
TEPHRA_DEVICE Fragment<To> convert(const Fragment<From>& x) {
  return {{{convert<To>(x.at[0][0]), convert<To>(x.at[0][1])},
           {convert<To>(x.at[1][0]), convert<To>(x.at[1][1])}}};
}

namespace detail {

// The hardware wants columns t and t + 4 of `a` in a lane, and gets 2t and 2t + 1. Rows of `b` are
// permuted alike, so the product is the same, and a result can be the next product's `a`.
template <Scalar T>
TEPHRA_DEVICE void tensor_product(Fragment<T>& c, const Fragment<T>& a, T b0, T b1) {
  if constexpr (is_complex<T>) {
    const auto parts = [](const Fragment<T>& x, Real<T> T::* part) {
      return Fragment<Real<T>>{
          {{x.at[0][0].*part, x.at[0][1].*part}, {x.at[1][0].*part, x.at[1][1].*part}}};
    };
    auto re = parts(c, &T::re);
    auto im = parts(c, &T::im);
    tensor_product(re, parts(a, &T::re), b0.re, b1.re);
    tensor_product(im, parts(a, &T::re), b0.im, b1.im);
    tensor_product(re, parts(a, &T::im), -b0.im, -b1.im);
    tensor_product(im, parts(a, &T::im), b0.re, b1.re);
    TEPHRA_UNROLL
    for (int i = 0; i < 4; ++i) {
      c.at[i / 2][i % 2] = {re.at[i / 2][i % 2], im.at[i / 2][i % 2]};
    }
  } else {
    const T b[2] = {b0, b1};
    tensor_mma(c.at, a.at, b);
  }
}

}  // namespace detail

/// c[n] += a b_n for n in [First, N), where `b(n, k, j)` reads element (k, j) of the 8 by 8 matrix
/// b_n from memory that the whole warp can reach.
template <int First = 0, Scalar T, int N, class Operand>
TEPHRA_DEVICE void mma(Fragment<T> (&c)[N], const Fragment<T>& a, Operand b) {
  const int row = Fragment<T>::row();
  const int col = Fragment<T>::col();
  if constexpr (has_fp64_tensor_cores) {
    TEPHRA_UNROLL
    for (int n = First; n < N; ++n) {
      detail::tensor_product(c[n], a, convert<T>(b(n, col, row)), convert<T>(b(n, col + 1, row)));
    }
  } else {
    TEPHRA_NO_UNROLL
    for (int k = 0; k < 8; ++k) {
      const int holder = 4 * row + k / 2;
      const T upper = shuffle(k % 2 == 0 ? a.at[0][0] : a.at[0][1], holder);
      const T lower = shuffle(k % 2 == 0 ? a.at[1][0] : a.at[1][1], holder);
      TEPHRA_UNROLL
      for (int n = First; n < N; ++n) {
        TEPHRA_UNROLL
        for (int e = 0; e < 2; ++e) {
          const T factor = b(n, k, col + e);
          c[n].at[0][e] = mul_add(upper, factor, c[n].at[0][e]);
          c[n].at[1][e] = mul_add(lower, factor, c[n].at[1][e]);
        }
      }
    }
  }
}

}  // namespace tephra::simt
