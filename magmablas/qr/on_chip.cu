// A step is LAPACK's: the owners of column j make its reflector, all threads receive it, and each
// applies it to its own columns.
#include "magmablas/qr/on_chip.hpp"

#include "magmablas/qr/householder.hpp"
#include "magmablas/qr/team.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::qr {
namespace {

template <Scalar T, Layout L>
struct OnChipKernel {
  static constexpr int max_threads = Team<T, L>::block_threads;
  static constexpr int min_blocks = blocks_that_fit<T>(L, max_threads);

  Batch<T> A;
  Batch<T> tau;
  Info* info;

  TEPHRA_DEVICE void operator()() const {
    Team<T, L> team(A, tau);
    if (team.leads() && team.present() && info != nullptr) {
      info[team.index()] = 0;
    }
    simt::static_for<L.cols>([&](auto slot) {
      constexpr int C = decltype(slot)::value;
      const int end = lesser(team.first_column(C + 1), team.reflectors());
      TEPHRA_NO_UNROLL
      for (int j = greater(team.first_column(C), 0); j < end; ++j) {
        eliminate<C>(team, j);
      }
      team.store(C);
    });
    team.finish();
    if (team.leads()) {
      team.taus()[team.reflectors()] = T(0);  // For a last column that needed none.
    }
    team.for_each_tau([](T& made, T& home) { home = made; });
  }

  /// Zeroes column j, which is in slot C, below the diagonal.
  template <int C>
  TEPHRA_DEVICE void eliminate(Team<T, L>& team, int j) const {
    constexpr bool many_warps = Team<T, L>::many_warps;
    T scalar(0);
    if (!many_warps || (simt::thread_index() ^ team.template owner<C>(j)) < simt::warp_size) {
      scalar =
          make_reflector<C, Team<T, L>::template top<C>>(team.tile, j, j - team.first_column(0));
      if (team.tile.col(C) == j && simt::lane_index() % L.down == 0) {
        team.taus()[j] = scalar;
      }
    }
    T v[L.rows];
    team.template share_reflector<C>(j, v);
    scalar = many_warps ? team.taus()[j] : team.template from_owner<C>(j, scalar);
    team.template reflect<C>(j, v, conj(scalar));
  }

  /// Turns column j into (beta; v) and returns tau to its owners. The warp's other lanes go
  /// through the motions on columns of their own, and change nothing.
  template <int C, int Top>
  TEPHRA_DEVICE T make_reflector(Tile<T, L>& tile, int j, int frame_row) const {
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
      alpha = simt::shuffle(alpha, (simt::lane_index() & -L.down) + (frame_row & (L.down - 1)));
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
};

}  // namespace

template <Scalar T>
void geqrf_on_chip(Queue& queue, int variant, Batch<T> A, Batch<T> tau, Info* info) {
  simt::with_variant<on_chip_layouts<T>.size()>(variant, [&](auto index) {
    constexpr Layout L = on_chip_layouts<T>[decltype(index)::value];
    simt::launch(queue, Team<T, L>::grid(A.count), OnChipKernel<T, L>{A, tau, info});
  });
}

#define TEPHRA_INSTANTIATE(T) template void geqrf_on_chip(Queue&, int, Batch<T>, Batch<T>, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
