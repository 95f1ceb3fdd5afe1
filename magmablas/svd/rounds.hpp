// One round of a sweep over blocks of columns: each pair of blocks is a thread block's window.
//
// The first round rotates all pairs within its windows. The others rotate each column of one block
// with each of the other, so a sweep meets every pair once.
#pragma once

#include "magmablas/simt/atomic.hpp"
#include "magmablas/svd/for_each_column.hpp"
#include "magmablas/svd/team.hpp"

namespace tephra::svd {

template <Scalar T>
struct Round {
  Tournament<T> tournament;
  const Scaling<Real<T>>* scalings;
  int sweep;
  int number;

  [[nodiscard]] Index windows() const { return tournament.X.count * (tournament.blocks / 2); }

  [[nodiscard]] TEPHRA_DEVICE Index matrix() const {
    return simt::block_index() / (tournament.blocks / 2);
  }

  /// Other windows may already be reporting on this sweep, but only if it is needed.
  [[nodiscard]] TEPHRA_DEVICE bool is_needed() const {
    return tournament.progress[matrix()].calls_for(sweep);
  }

  /// A sweep over n columns rounds each n times, and can itself leave cosines of sqrt(n) epsilon
  /// in a cluster. So once there have been sweeps enough to converge, each accepts more noise.
  [[nodiscard]] TEPHRA_DEVICE Limits<Real<T>> limits() const {
    constexpr int strict_sweeps = 12;
    Limits<Real<T>> result{scalings[matrix()].floor};
    result.noise *= static_cast<Real<T>>(greater(sweep + 2 - strict_sweeps, 1));
    return result;
  }

  /// Column j of the window.
  [[nodiscard]] TEPHRA_DEVICE T* column(int j) const {
    const int width = tournament.width;
    const Pair blocks =
        match(tournament.blocks, number, simt::block_index() % (tournament.blocks / 2));
    const int first = j < width ? blocks.first * width : (blocks.second - 1) * width;
    return &simt::resolve(tournament.X, matrix())(0, first + j);
  }

  TEPHRA_DEVICE void report(Findings findings) const {
    const bool oblique = simt::any(findings.oblique);
    const bool coarse = simt::any(findings.coarse);
    if (simt::lane_index() == 0) {
      Progress& progress = tournament.progress[matrix()];
      simt::atomic_raise(progress.oblique, oblique ? sweep + 1 : 0);
      simt::atomic_raise(progress.coarse, coarse ? sweep + 1 : 0);
    }
  }
};

/// Holds the window on chip.
template <Scalar T, int Depth>
struct HeldRoundKernel {
  using Column = Part<T, Depth>;

  static constexpr int max_threads = most_threads<T>(Depth);
  static constexpr int min_blocks = 1;

  Round<T> round;
  int lanes;

  TEPHRA_DEVICE void operator()() const {
    if (!round.is_needed()) {
      return;
    }
    const int count = round.tournament.width;
    const int index = simt::thread_index() / lanes;
    const auto home = [&](int j) {
      return reinterpret_cast<Column::Pack*>(round.column(j)) +
             (simt::thread_index() & (lanes - 1));
    };
    const bool first = round.number == 0;

    Team<T, Depth> team(lanes, index, count, round.limits());
    Column seated;
    seated.load(home(first ? 2 * index : count + index), lanes);
    team.held.load(home(first ? 2 * index + 1 : index), lanes);
    seated.store(team.seat());
    if (first) {
      team.meet_all(count, true);
    } else {
      team.meet_seated();
    }
    seated.load(team.seat());
    seated.store(home(first ? 2 * (count - index) - 1 : count + index), lanes);
    team.held.store(home(first ? 2 * (count - index) - 2 : index), lanes);
    round.report(team.findings);
  }
};

/// Leaves the window in global memory, for columns of any length. A team is a warp.
template <Scalar T>
struct StreamedRoundKernel {
  static constexpr int max_threads = 512;
  static constexpr int min_blocks = 1;

  Round<T> round;

  TEPHRA_DEVICE void operator()() const {
    if (!round.is_needed()) {
      return;
    }
    const int count = round.tournament.width;
    const int index = simt::warp_index();
    const bool first = round.number == 0;
    Findings findings;
    for (int step = 0; step < (first ? 2 * count - 1 : count); ++step) {
      const Pair pair =
          first ? match(2 * count, step, index) : Pair{index, count + (index + step) % count};
      rotate(round.column(pair.first), round.column(pair.second), findings);
      simt::sync_block();
    }
    round.report(findings);
  }

  TEPHRA_DEVICE void rotate(T* x, T* y, Findings& findings) const {
    struct Row {
      T x;
      T y;
    };
    const Share rows = Share::of_lane(round.tournament.X.rows);
    const auto load = [=](Index i) { return Row{x[i], y[i]}; };
    Gram<T> gram;
    rows.for_each_row(load, [&](Index, Row row) { gram.add(row.x, row.y); });
    gram.sum_over(simt::warp_size);
    const Rotation<T> rotation(gram, round.limits(), findings);
    rows.for_each_row(load, [&](Index i, Row row) {
      rotation.apply(row.x, row.y);
      x[i] = row.x;
      y[i] = row.y;
    });
  }
};

}  // namespace tephra::svd
