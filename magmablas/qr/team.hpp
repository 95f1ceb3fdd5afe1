// A team of threads, from one to a block, that holds a whole matrix in registers and applies
// reflectors to it. The threads that share a column are in one warp, so a sum is a few shuffles.
#pragma once

#include <type_traits>

#include "magmablas/common/staging.hpp"
#include "magmablas/common/tile.hpp"
#include "magmablas/qr/householder.hpp"
#include "magmablas/simt/prefetch.hpp"
#include "magmablas/simt/reduce.hpp"

namespace tephra::qr {

template <Scalar T, Layout L>
class Team {
  static_assert(L.down <= simt::warp_size && L.height() >= L.width());

 public:
  static constexpr bool many_warps = L.threads() > simt::warp_size;
  static constexpr int block_threads = many_warps ? L.threads() : 2 * simt::warp_size;
  static constexpr int per_block = block_threads / L.threads();

  /// The first row slot that column slot C has anything to do with.
  template <int C>
  static constexpr int top = C * L.across / L.down;

  static simt::Grid grid(Index count) {
    return {ceil_div<Index>(count, per_block), block_threads, sizeof(Shared)};
  }

  Tile<T, L> tile;

  /// Loads this team's matrix. A team past the end of the batch works on zeros.
  TEPHRA_DEVICE Team(const Batch<T>& A, const Batch<T>& tau)
      : batch_(A), matrix_(simt::resolve(A, present() ? index() : 0)), home_(matrix_) {
    // Teams that share a warp keep in step, so they all act as if they had the largest matrix.
    const int m = static_cast<int>(per_warp == 1 ? matrix_.rows : A.rows);
    const int n = static_cast<int>(per_warp == 1 ? matrix_.cols : A.cols);
    slide_ = lesser(L.height() - m, L.width() - n);
    reflectors_ = static_cast<int>(reflector_count<T>(m, lesser<Index>(n, tau.rows)));
    if (leads()) {
      shared().tau_homes[in_block()] = tau.uniform(present() ? index() : 0).data;
      shared().tau_sizes[in_block()] =
          static_cast<int>(present() ? lesser(lesser(matrix_.rows, matrix_.cols), tau.rows) : 0);
    }
    if constexpr (!many_warps) {
      simt::prefetch_pointer<L.threads()>(A.pointers, present() ? index() : 0);
      simt::prefetch_pointer<L.threads()>(tau.pointers, present() ? index() : 0);
    }
    if constexpr (staged) {
      staging().load(matrix_, slide_, present_in_warp(), A.varies());
      home_ = staging().frame(in_block() % per_warp, slide_, matrix_.rows, matrix_.cols);
    }
    home_.rows = present() ? home_.rows : 0;
    tile.load(home_, member() % L.down - slide_, member() / L.down - slide_);
  }

  /// Of the team's matrix, in the batch.
  [[nodiscard]] TEPHRA_DEVICE Index index() const {
    return many_warps ? simt::block_index()
                      : simt::first_from_end<per_block>(batch_.count) + in_block();
  }
  [[nodiscard]] TEPHRA_DEVICE bool present() const { return many_warps || index() < batch_.count; }
  TEPHRA_DEVICE static bool leads() { return member() == 0; }

  /// The columns that a factorization has to work on.
  [[nodiscard]] TEPHRA_DEVICE int reflectors() const { return reflectors_; }

  /// The first of the columns that a slot stands for.
  [[nodiscard]] TEPHRA_DEVICE int first_column(int slot) const { return slot * L.across - slide_; }

  /// The team's first thread in column j, which is in slot C.
  template <int C>
  [[nodiscard]] TEPHRA_DEVICE int owner(int j) const {
    return (j - first_column(C)) * L.down;
  }

  /// The team's copy of tau, in shared memory.
  TEPHRA_DEVICE static T* taus() { return shared().taus[in_block()]; }

  /// After a barrier, calls `move(shared, global)` for each element of each tau of the block.
  template <class Move>
  TEPHRA_DEVICE static void for_each_tau(Move move) {
    simt::sync_block();
    TEPHRA_UNROLL
    for (int round = 0; round < ceil_div(per_block * L.width(), block_threads); ++round) {
      const int team = (round * block_threads + simt::thread_index()) / L.width();
      const int j = (round * block_threads + simt::thread_index()) % L.width();
      if (team < per_block && j < shared().tau_sizes[team]) {
        move(shared().taus[team][j], simt::in_global_memory(shared().tau_homes[team])[j]);
      }
    }
  }

  /// In a team of one warp or less, the `x` of the thread in column j that has this one's rows.
  template <int C>
  [[nodiscard]] TEPHRA_DEVICE T from_owner(int j, T x) const {
    const int lane = simt::lane_index();
    return L.across == 1 ? x
                         : simt::shuffle(x, (lane & -L.threads()) + owner<C>(j) + lane % L.down);
  }

  /// Gives every thread its rows of the reflector stored in column j, 1 and zeros included. A team
  /// of several warps passes a barrier.
  template <int C>
  TEPHRA_DEVICE void share_reflector(int j, T (&v)[L.rows]) const {
    if constexpr (many_warps) {
      mail<C>(j, v);
    }
    TEPHRA_UNROLL
    for (int r = top<C>; r < L.rows; ++r) {
      if constexpr (!many_warps) {
        v[r] = from_owner<C>(j, tile.at[r][C]);
      }
      v[r] = tile.template below<C>(r, j) ? v[r] : T(tile.row(r) == j ? 1 : 0);
    }
  }

  /// Multiplies the columns to the right of j by I - tau v v^H.
  template <int C>
  TEPHRA_DEVICE void reflect(int j, const T (&v)[L.rows], T tau) {
    constexpr int first = L.across == 1 ? C + 1 : C;
    T w[L.cols];
    tile.template dot<first, top<C>>(v, w);
    simt::sum_each<L.down, first>(w);
    TEPHRA_UNROLL
    for (int c = first; c < L.cols; ++c) {
      w[c] = -tau * w[c];
    }
    tile.template update<C, top<C>>(j, v, w);
  }

  /// Stores a column slot that is finished. Once all are, call finish().
  TEPHRA_DEVICE void store(int slot) const { tile.store(home_, slot); }

  TEPHRA_DEVICE void finish() const {
    if constexpr (staged) {
      staging().store(matrix_, slide_, present_in_warp(), batch_.varies());
    }
  }

 private:
  static constexpr bool staged = L.down < 4;
  static constexpr int per_warp = greater(1, simt::warp_size / L.threads());
  static constexpr int run = lesser(simt::vector_length<T>, L.rows & -L.rows);

  struct Nothing {};
  /// Two reflectors, so that the next can be written while this one is read.
  struct Mailbox {
    simt::Pack<T, run> v[2][L.rows / run][L.down];
  };
  struct Shared {
    std::conditional_t<many_warps, Mailbox, Nothing> mailbox;
    std::conditional_t<staged, Staging<T, L>, Nothing> staging[block_threads / simt::warp_size];
    T* tau_homes[per_block];
    int tau_sizes[per_block];
    T taus[per_block][L.width() + 1];
  };

  TEPHRA_DEVICE static Shared& shared() { return simt::shared<Shared>(); }
  TEPHRA_DEVICE static auto& staging() { return shared().staging[simt::warp_index()]; }
  TEPHRA_DEVICE static int in_block() { return simt::thread_index() / L.threads(); }
  TEPHRA_DEVICE static int member() { return simt::thread_index() % L.threads(); }

  [[nodiscard]] TEPHRA_DEVICE int present_in_warp() const {
    return static_cast<int>(
        lesser<Index>(batch_.count - index() + in_block() % per_warp, per_warp));
  }

  /// Passes column j from its owners to all warps.
  template <int C>
  TEPHRA_DEVICE void mail(int j, T (&v)[L.rows]) const {
    auto& letter = shared().mailbox.v[j & 1];
    const int lane = simt::lane_index() % L.down;
    if (tile.col(C) == j) {
      TEPHRA_UNROLL
      for (int p = top<C> / run; p < L.rows / run; ++p) {
        simt::Pack<T, run> part;
        TEPHRA_UNROLL
        for (int e = 0; e < run; ++e) {
          part.at[e] = tile.at[p * run + e][C];
        }
        letter[p][lane] = part;
      }
    }
    simt::sync_block();
    TEPHRA_UNROLL
    for (int p = top<C> / run; p < L.rows / run; ++p) {
      const simt::Pack<T, run> part = letter[p][lane];
      TEPHRA_UNROLL
      for (int e = 0; e < run; ++e) {
        v[p * run + e] = part.at[e];
      }
    }
  }

  const Batch<T>& batch_;
  Matrix<T> matrix_;
  Matrix<T> home_;  ///< Where the tile comes from and goes to: the matrix, or its staged copy.
  int slide_;
  int reflectors_;
};

}  // namespace tephra::qr
