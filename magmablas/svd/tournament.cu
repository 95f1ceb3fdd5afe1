// Sweeps over matrices too large for one block. The host cannot know when they end, so it launches
// all that may be needed, and the blocks of a matrix that has converged return at once.
#include "magmablas/common/rank.hpp"
#include "magmablas/simt/reduce.hpp"
#include "magmablas/svd/magnitude.hpp"
#include "magmablas/svd/rounds.hpp"

namespace tephra::svd {
namespace {

/// X = R^H.
template <Scalar T>
struct Enter {
  Batch<T> R;
  Tournament<T> tournament;

  TEPHRA_DEVICE void operator()(const Share& share) const {
    const Matrix<T> from = simt::resolve(R, share.b);
    T* const to = &simt::resolve(tournament.X, share.b)(0, share.j);
    share.for_each_row(
        [&](Index i) { return i >= share.j && i < from.cols ? conj(from(share.j, i)) : T(0); },
        [=](Index i, T x) { to[i] = x; });
    if (share.j == 0 && share.first == 0) {
      tournament.progress[share.b] = {};
    }
  }
};

/// A warp to each column.
template <Scalar T>
struct SumSquares {
  Tournament<T> tournament;

  TEPHRA_DEVICE void operator()(Index thread) const {
    const Index column = thread / simt::warp_size;
    const T* const x = tournament.X.base + column * tournament.X.ld;
    Real<T> sum = 0;
    Share::of_lane(tournament.X.rows)
        .for_each_row([=](Index i) { return x[i]; }, [&](Index, T a) { sum = add_square(a, sum); });
    sum = simt::sum<simt::warp_size>(sum);
    if (simt::lane_index() == 0) {
      tournament.squares[column] = sum;
    }
  }
};

template <Scalar T>
struct Rank {
  Sweeps<T> sweeps;
  Tournament<T> tournament;

  TEPHRA_DEVICE void operator()(Index column) const {
    const int cols = static_cast<int>(tournament.X.cols);
    const Index b = column / cols;
    const int place = static_cast<int>(column - b * cols);
    const int j = rank_of<Sort::descending>(tournament.squares + b * cols, cols, place);
    tournament.order[b * cols + j] = place;
    if (j < sweeps.R.cols) {
      sweeps.S.uniform(b)(j, 0) = singular_value(tournament.squares[column], sweeps.scalings[b]);
    }
    if (j == 0 && tournament.progress[b].calls_for(sweeps.most)) {
      sweeps.info[b] = not_converged;
    }
  }
};

template <Scalar T>
struct Leave {
  Batch<T> R;
  Tournament<T> tournament;

  TEPHRA_DEVICE void operator()(const Share& share) const {
    const int place = tournament.order[share.b * tournament.X.cols + share.j];
    const T* const from = &simt::resolve(tournament.X, share.b)(0, place);
    T* const to = &simt::resolve(R, share.b)(0, share.j);
    share.for_each_row([=](Index i) { return from[i]; }, [=](Index i, T x) { to[i] = x; });
  }
};

template <Scalar T>
void play(Queue& queue, Teams teams, const Round<T>& round) {
  const int threads = teams.count * teams.lanes;
  if (teams.depth == 0) {
    simt::launch(queue, {round.windows(), threads}, StreamedRoundKernel<T>{round});
    return;
  }
  with_depth<T, first_long_depth<T>>(teams.depth, [&](auto depth) {
    constexpr int Depth = decltype(depth)::value;
    simt::launch(queue, {round.windows(), threads, threads * sizeof(typename Team<T, Depth>::Seat)},
                 HeldRoundKernel<T, Depth>{round, teams.lanes});
  });
}

}  // namespace

template <Scalar T>
void sweep_in_rounds(Queue& queue, Teams teams, const Sweeps<T>& sweeps,
                     const Tournament<T>& tournament) {
  const Index columns = tournament.X.count * tournament.X.cols;
  for_each_column(queue, tournament.X, Enter<T>{sweeps.R, tournament});
  for (int sweep = 0; sweep < sweeps.most; ++sweep) {
    for (int number = 0; number < tournament.blocks - 1; ++number) {
      play(queue, teams, Round<T>{tournament, sweeps.scalings, sweep, number});
    }
  }
  for_each(queue, columns * simt::warp_size, SumSquares<T>{tournament});
  for_each(queue, columns, Rank<T>{sweeps, tournament});
  if (sweeps.kept) {
    for_each_column(queue, sweeps.R, Leave<T>{sweeps.R, tournament});
  }
}

#define TEPHRA_INSTANTIATE(T) \
  template void sweep_in_rounds(Queue&, Teams, const Sweeps<T>&, const Tournament<T>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::svd
