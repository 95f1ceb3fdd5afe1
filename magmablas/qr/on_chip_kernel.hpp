// QR of matrices that fit in the registers of one team, from a single thread to a block.
//
// The threads that share a column are in one warp, so every sum is a few shuffles. A step is
// LAPACK's: the owners of column j make its reflector, all threads receive it, and each applies it
// to its own columns.
#pragma once

#include <type_traits>

#include "control/core/error.hpp"
#include "magmablas/common/staging.hpp"
#include "magmablas/common/tile.hpp"
#include "magmablas/qr/householder.hpp"
#include "magmablas/simt/reduce.hpp"

namespace tephra::qr {

template <Scalar T, Layout L>
class OnChipKernel {
  static_assert(L.down <= simt::warp_size && L.height() >= L.width());

  static constexpr bool many_warps = L.threads() > simt::warp_size;
  static constexpr bool staged = L.down < 4;

 public:
  static constexpr int max_threads = many_warps ? L.threads() : 2 * simt::warp_size;
  static constexpr int min_blocks = blocks_that_fit<T>(L, max_threads);

  /// Reduces the first tau.rows columns of A, and updates the rest.
  static void launch(Queue& queue, Batch<T> A, Batch<T> tau, Info* info) {
    simt::launch(queue, {ceil_div<Index>(A.count, teams), max_threads, sizeof(Shared)},
                 OnChipKernel(A, tau, info));
  }

  TEPHRA_DEVICE void operator()() const {
    const int team = simt::thread_index() / L.threads();
    const int member = simt::thread_index() % L.threads();
    const Index b = Index{simt::block_index()} * teams + team;
    const bool present = many_warps || b < A_.count;

    Shared& shared = simt::shared<Shared>();
    const Matrix<T> A = simt::resolve(A_, present ? b : 0);
    if (member == 0) {
      shared.tau_homes[team] = tau_.uniform(present ? b : 0).data;
      shared.tau_sizes[team] =
          static_cast<int>(present ? lesser(lesser(A.rows, A.cols), tau_.rows) : 0);
      if (present && info_ != nullptr) {
        info_[b] = 0;
      }
    }

    // `home` is where the tile comes from and goes to.
    Matrix<T> home = A;
    [[maybe_unused]] const int teams_present =
        static_cast<int>(lesser<Index>(A_.count - (b - team % teams_in_warp), teams_in_warp));
    if constexpr (staged) {
      staging().load(A, slide_, teams_present, A_.varies());
      home = staging().frame(team % teams_in_warp, slide_, A.rows, A.cols);
    }
    home.rows = present ? home.rows : 0;
    Tile<T, L> tile;
    tile.load(home, member % L.down - slide_, member / L.down - slide_);

    simt::static_for<L.cols>([&](auto slot) {
      constexpr int C = decltype(slot)::value;
      const int end = lesser((C + 1) * L.across - slide_, reflectors_);
      TEPHRA_NO_UNROLL
      for (int j = greater(C * L.across - slide_, 0); j < end; ++j) {
        eliminate<C>(tile, j, shared.taus[team]);
      }
      tile.store(home, C);
    });

    if constexpr (staged) {
      staging().store(A, slide_, teams_present, A_.varies());
    }
    store_taus();
  }

 private:
  static constexpr int teams = max_threads / L.threads();
  static constexpr int teams_in_warp = greater(1, simt::warp_size / L.threads());

  using Vector = simt::Pack<T, lesser(simt::vector_length<T>, L.rows & -L.rows)>;
  static constexpr int vector_length = sizeof(Vector) / sizeof(T);

  struct Nothing {};
  /// Two reflectors, so that the next can be written while this one is read.
  struct Mailbox {
    Vector v[2][L.rows / vector_length][L.down];
  };
  struct Shared {
    std::conditional_t<many_warps, Mailbox, Nothing> mailbox;
    std::conditional_t<staged, Staging<T, L>, Nothing> staging[max_threads / simt::warp_size];
    T* tau_homes[teams];
    int tau_sizes[teams];
    T taus[teams][L.width() + 1];
  };

  OnChipKernel(Batch<T> A, Batch<T> tau, Info* info)
      : A_(A),
        tau_(tau),
        info_(info),
        slide_(slide(L.height(), L.width(), A.rows, A.cols)),
        reflectors_(static_cast<int>(reflector_count<T>(A.rows, tau.rows))) {}

  TEPHRA_DEVICE static auto& staging() {
    return simt::shared<Shared>().staging[simt::warp_index()];
  }

  TEPHRA_DEVICE void store_taus() const {
    const Shared& shared = simt::shared<Shared>();
    simt::sync_block();
    TEPHRA_UNROLL
    for (int round = 0; round < ceil_div(teams * L.width(), max_threads); ++round) {
      const int team = (round * max_threads + simt::thread_index()) / L.width();
      const int j = (round * max_threads + simt::thread_index()) % L.width();
      if (team < teams && j < shared.tau_sizes[team]) {
        simt::in_global_memory(shared.tau_homes[team])[j] =
            j < reflectors_ ? shared.taus[team][j] : T(0);
      }
    }
  }

  /// Zeroes column j, which is in slot C, below the diagonal.
  template <int C>
  TEPHRA_DEVICE void eliminate(Tile<T, L>& tile, int j, T* taus) const {
    constexpr int top = C * L.across / L.down;
    const int owner = (j + slide_ - C * L.across) * L.down;  // The team's first thread in column j.

    T tau(0);
    if (!many_warps || static_cast<unsigned>(simt::thread_index() ^ owner) < simt::warp_size) {
      tau = make_reflector<C, top>(tile, j);
      if (tile.col(C) == j && simt::lane_index() % L.down == 0) {
        taus[j] = tau;
      }
    }

    T v[L.rows];
    if constexpr (many_warps) {
      mail<C, top>(tile, j, v);
      tau = taus[j];
    } else {
      const int source = (simt::lane_index() & -L.threads()) + owner + simt::lane_index() % L.down;
      const auto from_owner = [=](T x) { return L.across == 1 ? x : simt::shuffle(x, source); };
      TEPHRA_UNROLL
      for (int r = top; r < L.rows; ++r) {
        v[r] = from_owner(tile.at[r][C]);
      }
      tau = from_owner(tau);
    }
    TEPHRA_UNROLL
    for (int r = top; r < L.rows; ++r) {
      v[r] = tile.template below<C>(r, j) ? v[r] : T(tile.row(r) == j ? 1 : 0);
    }

    constexpr int first = L.across == 1 ? C + 1 : C;
    T w[L.cols];
    tile.template dot<first, top>(v, w);
    simt::sum_each<L.down, first>(w);
    TEPHRA_UNROLL
    for (int c = first; c < L.cols; ++c) {
      w[c] = -conj(tau) * w[c];
    }
    tile.template update<C, top>(j, v, w);
  }

  /// Turns column j into (beta; v) and returns tau to its owners. The warp's other lanes go
  /// through the motions on columns of their own, and change nothing.
  template <int C, int Top>
  TEPHRA_DEVICE T make_reflector(Tile<T, L>& tile, int j) const {
    const bool owns = L.across == 1 || tile.col(C) == j;
    const auto sum_of_squares = [&] {
      Real<T> chain[2] = {};
      TEPHRA_UNROLL
      for (int r = Top; r < L.rows; ++r) {
        const T x = tile.template below<C>(r, j) ? tile.at[r][C] : T(0);
        chain[r % 2] = real(mul_add(conj(x), x, T(chain[r % 2])));
      }
      return simt::sum<L.down>(chain[0] + chain[1]);
    };

    T alpha = tile.at[Top][C];
    TEPHRA_UNROLL
    for (int r = Top + 1; r < L.rows; ++r) {
      alpha = tile.template on_diagonal<C>(r, j) ? tile.at[r][C] : alpha;
    }
    if constexpr (L.down > 1) {
      alpha = simt::shuffle(alpha, (simt::lane_index() & -L.down) + ((j + slide_) & (L.down - 1)));
    }

    const Real<T> squares = sum_of_squares();
    Reflector<T> h = reflector(alpha, squares);
    const bool rescue = owns && !is_safe(alpha, squares);
    if (simt::any(rescue)) [[unlikely]] {
      const int e = rescue ? rescue_exponent(squares) : 0;
      tile.template scale_below<C, Top>(j, simt::power_of_two<Real<T>>(e));
      const Real<T> scaled_squares = sum_of_squares();
      if (rescue) {
        h = scaled_reflector(alpha, scaled_squares, e);
      }
    }

    tile.template scale_below<C, Top>(j, owns ? h.scale : T(1));
    TEPHRA_UNROLL
    for (int r = Top; r < L.rows; ++r) {
      if (owns && tile.template on_diagonal<C>(r, j)) {
        tile.at[r][C] = h.beta;
      }
    }
    return h.tau;
  }

  /// Passes column j from its owners to all warps.
  template <int C, int Top>
  TEPHRA_DEVICE static void mail(const Tile<T, L>& tile, int j, T (&v)[L.rows]) {
    auto& letter = simt::shared<Shared>().mailbox.v[j & 1];
    const int lane = simt::lane_index() % L.down;
    if (tile.col(C) == j) {
      TEPHRA_UNROLL
      for (int p = Top / vector_length; p < L.rows / vector_length; ++p) {
        Vector part;
        TEPHRA_UNROLL
        for (int e = 0; e < vector_length; ++e) {
          part.at[e] = tile.at[p * vector_length + e][C];
        }
        letter[p][lane] = part;
      }
    }
    simt::sync_block();
    TEPHRA_UNROLL
    for (int p = Top / vector_length; p < L.rows / vector_length; ++p) {
      const Vector part = letter[p][lane];
      TEPHRA_UNROLL
      for (int e = 0; e < vector_length; ++e) {
        v[p * vector_length + e] = part.at[e];
      }
    }
  }

  Batch<T> A_;
  Batch<T> tau_;
  Info* info_;
  int slide_;
  int reflectors_;
};

}  // namespace tephra::qr
