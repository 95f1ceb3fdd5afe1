// All sweeps over a matrix that one block can hold. Small matrices share a block.
#include "magmablas/common/rank.hpp"
#include "magmablas/svd/for_each_column.hpp"
#include "magmablas/svd/magnitude.hpp"
#include "magmablas/svd/team.hpp"

namespace tephra::svd {
namespace {

template <Scalar T, int Depth>
struct OnChipKernel {
  using Column = Part<T, Depth>;
  using Seat = Team<T, Depth>::Seat;

  static constexpr int max_threads = most_threads<T>(Depth);
  static constexpr int min_blocks = 1;

  Teams teams;
  int matrices;
  Sweeps<T> sweeps;

  TEPHRA_DEVICE void operator()() const {
    const int lane = simt::thread_index() & (teams.lanes - 1);
    const int team_in_block = simt::thread_index() / teams.lanes;
    // Threads to spare form teams of their own, which rotate nothing.
    const int matrix = lesser(team_in_block / teams.count, matrices - 1);
    const bool spare = team_in_block >= matrices * teams.count;
    const int index = spare ? 0 : team_in_block - matrix * teams.count;
    const Index wanted = Index{simt::block_index()} * matrices + matrix;
    const Index b = lesser(wanted, sweeps.R.count - 1);
    const bool present = !spare && b == wanted;

    const Matrix<T> R = simt::resolve(sweeps.R, b);
    const int n = present ? static_cast<int>(R.cols) : 0;
    Team<T, Depth> team(teams.lanes, index, spare ? 1 : teams.count, {sweeps.scalings[b].floor});
    row_of(R, n, 2 * index, lane).store(team.seat());
    team.held = row_of(R, n, 2 * index + 1, lane);

    // The findings of each sweep, and then the squares, go after the seats.
    void* const notes = &simt::shared<Seat>() + simt::block_size();
    const bool speaks = !spare && lane == 0;
    const bool converged = sweep(team, matrix, present, speaks, static_cast<Findings*>(notes));

    Real<T>* const squares = static_cast<Real<T>*>(notes) + 2 * matrix * teams.count;
    Column seated;
    seated.load(team.seat());
    const Gram<T> gram = team.products(seated);
    if (speaks) {
      squares[2 * index] = gram.yy;
      squares[2 * index + 1] = gram.xx;
    }
    simt::sync_block();
    if (present) {
      deliver(seated, squares, 2 * index, b, lane);
      deliver(team.held, squares, 2 * index + 1, b, lane);
      if (!converged && index == 0 && lane == 0) {
        sweeps.info[b] = not_converged;
      }
    }
  }

  /// Column j of R^H.
  TEPHRA_DEVICE Column row_of(const Matrix<T>& R, int n, int j, int lane) const {
    Column column;
    TEPHRA_UNROLL
    for (int k = 0; k < Depth; ++k) {
      const int i = lane + k * teams.lanes;
      column[k] = i >= j && i < n ? conj(R(j, i)) : T(0);
    }
    return column;
  }

  /// Returns whether the team's matrix has converged. One that has sits out the remaining sweeps,
  /// so that its result does not depend on its neighbours.
  TEPHRA_DEVICE bool sweep(Team<T, Depth>& team, int matrix, bool present, bool speaks,
                           Findings* of_team) const {
    const int watched = lesser(simt::lane_index(), matrices - 1);
    int more = 1;  // Lane i of each warp knows it of matrix i.
    for (int done = 0; done < sweeps.most && simt::any(more != 0); ++done) {
      team.findings = {};
      team.meet_all(teams.count, simt::shuffle_word(more, matrix) != 0 && present);
      if (speaks) {
        of_team[simt::thread_index() / teams.lanes] = team.findings;
      }
      simt::sync_block();
      Findings all;
      for (int other = 0; other < teams.count; ++other) {
        all.merge(of_team[watched * teams.count + other]);
      }
      more = all.call_for_more() ? 1 : 0;
    }
    simt::sync_block();
    return simt::shuffle_word(more, matrix) == 0;
  }

  /// The column that pads an odd order is zero, and so is any other that could rank last.
  TEPHRA_DEVICE void deliver(Column& column, const Real<T>* squares, int place, Index b,
                             int lane) const {
    const Matrix<T> R = simt::resolve(sweeps.R, b);
    const int j = rank_of<Sort::descending>(squares, 2 * teams.count, place);
    if (j >= R.cols) {
      return;
    }
    if (lane == 0) {
      simt::resolve(sweeps.S, b)(j, 0) = singular_value(squares[place], sweeps.scalings[b]);
    }
    const int n = sweeps.kept ? static_cast<int>(R.cols) : 0;
    T* const to = &R(0, j);
    TEPHRA_UNROLL
    for (int k = 0; k < Depth; ++k) {
      if (const int i = lane + k * teams.lanes; i < n) {
        to[i] = column[k];
      }
    }
  }
};

}  // namespace

template <Scalar T>
void sweep_on_chip(Queue& queue, Teams teams, int matrices, const Sweeps<T>& sweeps) {
  const int threads = round_up(matrices * teams.count * teams.lanes, simt::warp_size);
  with_depth<T>(teams.depth, [&](auto depth) {
    using Kernel = OnChipKernel<T, decltype(depth)::value>;
    const std::size_t shared =
        threads * sizeof(typename Kernel::Seat) + 2 * matrices * teams.count * sizeof(Real<T>);
    simt::launch(queue, {ceil_div<Index>(sweeps.R.count, matrices), threads, shared},
                 Kernel{teams, matrices, sweeps});
  });
}

#define TEPHRA_INSTANTIATE(T) template void sweep_on_chip(Queue&, Teams, int, const Sweeps<T>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::svd
