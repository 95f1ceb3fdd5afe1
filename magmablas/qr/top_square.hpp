// The Householder steps of a panel, on its top square alone.
//
// Step j needs the products of column j with the later columns, from row j down. Reflections keep
// products, so these are row j of G = A^H A less what the finished rows of R account for: a step of
// Cholesky's. That subtraction cancels as far as the columns depend on one another. So the steps
// also invert the Cholesky factor, in the triangle that G leaves free, and that tells how far.
#pragma once

#include "magmablas/qr/gram_panel.hpp"
#include "magmablas/qr/householder.hpp"
#include "magmablas/simt/mma.hpp"
#include "magmablas/simt/reduce.hpp"

namespace tephra::qr {

/// A square of threads holds both matrices, dealt out cyclically.
template <Scalar T, int Width>
class TopSquare {
  using P = Precise<T>;
  static constexpr int slots = 4;
  static constexpr int side = Width / slots;
  using Line = simt::Pack<P, slots>;

 public:
  static constexpr int threads = side * side;

  /// The most that G(j, j) times inverse(G)(j, j) may be. Rounding errors in G grow by this factor,
  /// so the wider type must absorb it, or else it must be small.
  static constexpr double most_inflation = std::is_same_v<T, P> ? 5 : 0x1p20;

  struct Shared {
    /// Two sets, so that the next step's can be written while this one's are read.
    struct {
      Line row_of_g[side];
      Line row_of_a[side];
      Line column_of_a[side];
    } mail[2];
    double squares[Width];  ///< Of the columns as they came.
    double over_beta[Width];
    Reflector<P> reflectors[Width];
    bool inflated;
  };

  /// The upper triangle of G is the sum of `slabs` matrices of W, from `first` on.
  TEPHRA_DEVICE TopSquare(const Matrix<T>& A, const Batch<P>& W, Index first, int slabs) : A_(A) {
    for_each([&](int i, int j, P& g, P& a) {
      g = P(0);
      a = i < A.rows && j < A.cols ? simt::convert<P>(A(i, j)) : P(0);
    });
    TEPHRA_NO_UNROLL
    for (int slab = 0; slab < slabs; ++slab) {
      const P* const terms = W.base + (first + slab) * W.stride;
      for_each([&](int i, int j, P& g, P&) { g += i <= j ? terms[i + j * Width] : P(0); });
    }
    for_each([](int i, int j, const P& g, P&) {
      if (i == j) {
        shared().squares[j] = real(g);
      }
    });
    if (simt::thread_index() == 0) {
      shared().inflated = false;
    }
  }

  /// Whether the factors are accurate. All threads get the same answer.
  TEPHRA_DEVICE bool factor() {
    bool sound = true;
    simt::static_for<slots>([&](auto slot) {
      constexpr int C = decltype(slot)::value;
      const int end = lesser((C + 1) * side, static_cast<int>(A_.cols));
      TEPHRA_NO_UNROLL
      for (int j = C * side; j < end && sound; ++j) {
        sound = eliminate<C>(j);
      }
    });
    return sound && !is_inflated();
  }

  /// Stores R, the top of V, and tau. The rest of V solves V U = A, with U from A - R = V U.
  /// `system` gets that as a recurrence for rows of V^H, in the form that class Gram solves.
  TEPHRA_DEVICE void store(T* tau, const Matrix<P>& system) {
    const int n = static_cast<int>(A_.cols);
    for_each([&](int i, int j, const P& g, const P& a) {
      const bool inside = i < n && j < n;
      const Reflector<P>& h = shared().reflectors[j];
      if (i < j) {
        const P r = inside ? g * shared().over_beta[i] : P(0);
        system(j, i) = inside ? conj(r - a) : P(0);
        if (inside) {
          A_(i, j) = simt::convert<T>(r);
        }
      } else if (inside && i > j) {
        A_(i, j) = simt::convert<T>(a * h.scale);
      } else if (inside) {
        A_(j, j) = simt::convert<T>(P(h.beta));
        tau[j] = simt::convert<T>(h.tau);
        system(j, Width) = -h.scale;
      }
    });
  }

 private:
  TEPHRA_DEVICE static Shared& shared() { return simt::shared<Shared>(); }
  TEPHRA_DEVICE static int row(int r) { return (simt::thread_index() & (side - 1)) + r * side; }
  TEPHRA_DEVICE static int col(int c) {
    return (simt::thread_index() / side & (side - 1)) + c * side;
  }

  template <class Visit>
  TEPHRA_DEVICE void for_each(Visit visit) {
    TEPHRA_UNROLL
    for (int e = 0; e < slots * slots; ++e) {
      visit(row(e % slots), col(e / slots), g_[e % slots].at[e / slots],
            a_[e % slots].at[e / slots]);
    }
  }

  /// Passes on row and column j, which are in slot C.
  template <int C>
  TEPHRA_DEVICE const auto& exchange(int j) const {
    auto& mail = shared().mail[j & 1];
    if (row(C) == j) {
      mail.row_of_g[col(0)] = g_[C];
      mail.row_of_a[col(0)] = a_[C];
    }
    if (col(C) == j) {
      TEPHRA_UNROLL
      for (int r = C; r < slots; ++r) {
        mail.column_of_a[row(0)].at[r] = a_[r].at[C];
      }
    }
    simt::sync_block();
    return mail;
  }

  /// Updates what lies below row j, and returns whether the step was sound. Row and column j stay
  /// unscaled until store().
  template <int C>
  TEPHRA_DEVICE bool eliminate(int j) {
    const auto& mail = exchange<C>(j);
    const double pivot = real(mail.row_of_g[j - C * side].at[C]);
    const P alpha = mail.row_of_a[j - C * side].at[C];
    const double squares = pivot - abs2(alpha);
    const Reflector<P> h = reflector(alpha, squares);
    const double over_beta = simt::reciprocal(h.beta);
    if (simt::thread_index() == 0) {
      shared().reflectors[j] = h;
      shared().over_beta[j] = over_beta;
    }

    P of_r[slots];  // Row j of R, and to its left that of the inverse.
    P of_u[slots];
    TEPHRA_UNROLL
    for (int c = 0; c < slots; ++c) {
      of_r[c] = (c == C && col(C) == j ? P(1) : mail.row_of_g[col(0)].at[c]) * over_beta;
      of_u[c] = mail.row_of_a[col(0)].at[c] - of_r[c];
    }
    TEPHRA_UNROLL
    for (int r = C; r < slots; ++r) {
      if (r == C && row(C) <= j) {
        continue;
      }
      const P minus_l = conj(mail.row_of_g[row(0)].at[r]) * -over_beta;
      const P minus_v = mail.column_of_a[row(0)].at[r] * -h.scale;
      TEPHRA_UNROLL
      for (int c = 0; c < slots; ++c) {
        const bool passed = c < C || (c == C && col(C) <= j);
        if (passed || c > r || (c == r && row(0) <= col(0))) {
          g_[r].at[c] = mul_add(minus_l, of_r[c], g_[r].at[c]);
        }
        if (!passed) {
          a_[r].at[c] = mul_add(minus_v, of_u[c], a_[r].at[c]);
        }
      }
    }

    // A column with nothing below its diagonal takes no reflector, and G cannot tell that exactly.
    const double original = shared().squares[j];
    return in_safe_range(original) && pivot * most_inflation >= original &&
           squares > pivot * 0x1p-24;
  }

  /// G = L D L^H, with D = beta^2 and the inverse of L below the diagonal.
  TEPHRA_DEVICE bool is_inflated() {
    simt::sync_block();
    TEPHRA_UNROLL
    for (int c = 0; c < slots; ++c) {
      double inverse = 0;
      TEPHRA_UNROLL
      for (int r = c; r < slots; ++r) {
        if (row(r) >= col(c) && row(r) < A_.cols) {
          inverse += abs2((row(r) == col(c) ? P(1) : g_[r].at[c]) * shared().over_beta[row(r)]);
        }
      }
      if (!(simt::sum<side>(inverse) * shared().squares[col(c)] <= most_inflation)) {
        shared().inflated = true;
      }
    }
    simt::sync_block();
    return shared().inflated;
  }

  Matrix<T> A_;
  Line g_[slots];  ///< By row slot.
  Line a_[slots];
};

}  // namespace tephra::qr
