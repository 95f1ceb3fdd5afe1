// From W = V^H C to the Y for which Q^H C, or Q C, is C + V Y.
//
// In Q^H C, reflector i contributes y_i = -conj(tau_i) (w_i + sum over k < i of (v_i^H v_k) y_k).
// LAPACK solves this recurrence once, into its triangular factor T. Here only 8 by 8 diagonal
// blocks of T are formed and the rest is block substitution, which takes the same number of
// products. Q C solves the adjoint recurrence.
#pragma once

#include "magmablas/simt/mma.hpp"

namespace tephra::qr {

template <Scalar T, int Width>
class Gram {
  static constexpr int order = Width / 8;

 public:
  /// Starts to copy tau and the lower triangle of G = V^H V.
  TEPHRA_DEVICE void fetch(const Matrix<T>& G, const T* tau, Index reflectors) {
    TEPHRA_NO_UNROLL
    for (int e = simt::thread_index(); e < Width * 8; e += simt::block_size()) {
      const int i = e / 8;
      const int k = e % 8;
      TEPHRA_NO_UNROLL
      for (int a = 0; a <= i / 8; ++a) {
        simt::copy_async(blocks_[place(i / 8, a)][i % 8][k], G(i, 8 * a + k));
      }
      if (k == 0 && i < reflectors) {
        simt::copy_async(tau_[i], tau[i]);
      } else if (k == 0) {
        tau_[i] = T(0);
      }
    }
  }

  /// Replaces each diagonal block by the solution of its recurrence. What fetch() copied must be
  /// visible before, and a barrier must follow.
  TEPHRA_DEVICE void invert_diagonal() {
    TEPHRA_NO_UNROLL
    for (int first = 0; first < Width; first += simt::block_size()) {
      const int unit = first + simt::thread_index();
      const int a = lesser(unit / 8, order - 1);
      auto& block = blocks_[place(a, a)];
      T y[8];  // The response to w = e_unit.
      TEPHRA_UNROLL
      for (int i = 0; i < 8; ++i) {
        T w(i == unit % 8 ? 1 : 0);
        if (unit < Width) {
          TEPHRA_UNROLL
          for (int k = 0; k < i; ++k) {
            w = mul_add(block[i][k], y[k], w);
          }
        }
        y[i] = -conj(tau_[8 * a + i]) * w;
      }
      simt::sync_warp();
      if (unit < Width) {
        TEPHRA_UNROLL
        for (int i = 0; i < 8; ++i) {
          block[i][unit % 8] = y[i];
        }
      }
    }
  }

  /// Overwrites a strip of W with that of Y, for Q^H if `Adjoint` and else for Q.
  template <bool Adjoint, class Sum>
  TEPHRA_DEVICE void solve(Sum (&W)[order]) const {
    const auto element = [&](int b, int a, int k, int i) {
      return Adjoint ? blocks_[place(b, a)][i][k] : conj(blocks_[place(a, b)][k][i]);
    };
    simt::static_for<order>([&](auto step) {
      constexpr int a = Adjoint ? decltype(step)::value : order - 1 - decltype(step)::value;
      Sum y[1] = {};
      simt::mma(y, W[a], [&](int, int k, int i) { return element(a, a, k, i); });
      W[a] = y[0];
      const auto coupling = [&](int b, int k, int i) { return element(b, a, k, i); };
      if constexpr (Adjoint && a + 1 < order) {
        simt::mma<a + 1>(W, y[0], coupling);
      } else if constexpr (!Adjoint && a > 0) {
        simt::mma(reinterpret_cast<Sum(&)[a]>(W), y[0], coupling);
      }
    });
  }

 private:
  TEPHRA_DEVICE static int place(int b, int a) { return b * (b + 1) / 2 + a; }

  alignas(16) T blocks_[order * (order + 1) / 2][8][8];
  T tau_[Width];
};

}  // namespace tephra::qr
