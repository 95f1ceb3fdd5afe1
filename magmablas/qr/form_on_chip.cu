// The factorization's steps in reverse: each reflector is applied to the columns of Q already
// formed on its right, and its own column then becomes H e_j.
#include "magmablas/qr/on_chip.hpp"
#include "magmablas/qr/team.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::qr {
namespace {

template <Scalar T, Layout L>
struct FormKernel {
  static constexpr int max_threads = Team<T, L>::block_threads;
  static constexpr int min_blocks = blocks_that_fit<T>(L, max_threads);

  Batch<T> A;
  Batch<T> tau;

  TEPHRA_DEVICE void operator()() const {
    const int reflectors = static_cast<int>(tau.rows);
    Team<T, L> team(A, tau);
    team.for_each_tau([](T& copy, T& home) { copy = home; });
    simt::sync_block();

    auto& tile = team.tile;
    TEPHRA_UNROLL
    for (int c = 0; c < L.cols; ++c) {
      TEPHRA_UNROLL
      for (int r = 0; r < L.rows; ++r) {
        if (tile.row(r) <= tile.col(c) || tile.col(c) >= reflectors) {
          tile.at[r][c] = T(tile.row(r) == tile.col(c) ? 1 : 0);
        }
      }
    }

    simt::static_for<L.cols>([&](auto slot) {
      constexpr int C = L.cols - 1 - decltype(slot)::value;
      const int first = greater(team.first_column(C), 0);
      TEPHRA_NO_UNROLL
      for (int j = lesser(team.first_column(C + 1), reflectors) - 1; j >= first; --j) {
        const T scalar = team.taus()[j];
        T v[L.rows];
        team.template share_reflector<C>(j, v);
        team.template reflect<C>(j, v, scalar);
        if (tile.col(C) == j) {
          TEPHRA_UNROLL
          for (int r = Team<T, L>::template top<C>; r < L.rows; ++r) {
            tile.at[r][C] = mul_add(-scalar, v[r], T(tile.template on_diagonal<C>(r, j) ? 1 : 0));
          }
        }
      }
    });

    TEPHRA_UNROLL
    for (int c = 0; c < L.cols; ++c) {
      team.store(c);
    }
    team.finish();
  }
};

}  // namespace

template <Scalar T>
void ungqr_on_chip(Queue& queue, int variant, Batch<T> A, Batch<T> tau) {
  simt::with_variant<on_chip_layouts<T>.size()>(variant, [&](auto index) {
    constexpr Layout L = on_chip_layouts<T>[decltype(index)::value];
    simt::launch(queue, Team<T, L>::grid(A.count), FormKernel<T, L>{A, tau});
  });
}

#define TEPHRA_INSTANTIATE(T) template void ungqr_on_chip(Queue&, int, Batch<T>, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
