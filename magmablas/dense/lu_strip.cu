// Rows never move between threads: each knows the place that the interchanges have given it, and is
// stored there at the end. A step rotates a row's registers by one, so the column in hand is always
// in the first, the multipliers gather in the last, and the loop need not be unrolled.
#include "magmablas/dense/lu_strip.hpp"

#include <climits>

#include "magmablas/dense/election.hpp"
#include "magmablas/lu/pivot_guard.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::dense {
namespace {

template <Scalar T, StripShape S>
class StripKernel {
 public:
  static constexpr int max_threads = StripShape::threads;
  static constexpr int min_blocks = 1;

  static void launch(Queue& queue, Matrix<T> A, lu::Pivoting<T> pivoting, Board& board) {
    const int blocks = static_cast<int>(ceil_div<Index>(A.rows, S.height()));
    const int warps = static_cast<int>(ceil_div<Index>(A.rows, blocks * S.rows * simt::warp_size));
    const Election<T, S> election(queue.limits(), blocks, board);
    simt::launch(queue, election.grid(warps * simt::warp_size), StripKernel(A, pivoting, election));
    board.rounds += static_cast<unsigned>(A.cols);
  }

  TEPHRA_DEVICE void operator()() const {
    const int steps = static_cast<int>(A_.cols);
    Info* const pivots = pivoting_.pivots.exist() ? pivoting_.pivots.of(0) : nullptr;
    const bool reports = simt::block_index() == 0 && simt::thread_index() == 0;
    lu::PivotGuard<T> guard(pivoting_, 0);
    Rows rows;
    load(rows);
    election_.open();

    TEPHRA_NO_UNROLL
    for (int j = 0; j < steps; ++j) {
      offer(rows, j, election_.own_offer(j));
      const Offer& winner = election_.winner(j);
      if (reports && pivots != nullptr) {
        simt::in_global_memory(pivots)[j] = pivoting_.pivots.number(winner.place);
      }
      eliminate(rows, winner, guard, j);
    }

    store(rows);
    if (reports) {
      pivoting_.report(0, guard.found());
    }
  }

 private:
  using Claim = lu::Claim<T>;
  using Offer = dense::Offer<T, S.cols>;
  static constexpr int vector_length = Offer::vector_length;

  struct Rows {
    T at[S.rows][S.cols];
    int place[S.rows];  ///< Negative for a row that the matrix does not have.
  };

  StripKernel(Matrix<T> A, lu::Pivoting<T> pivoting, Election<T, S> election)
      : A_(A), pivoting_(pivoting), election_(election) {}

  TEPHRA_DEVICE void load(Rows& rows) const {
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      const int i = (simt::block_index() * S.rows + r) * simt::block_size() + simt::thread_index();
      rows.place[r] = i < A_.rows ? i : -1;
      const int cols = i < A_.rows ? static_cast<int>(A_.cols) : 0;
      const T* home = simt::in_global_memory(A_.data) + i;
      TEPHRA_UNROLL
      for (int c = 0; c < S.cols; ++c, home += A_.ld) {
        rows.at[r][c] = c < cols ? *home : T(0);
      }
    }
  }

  // Every block's last offer depended on all that it loaded, so any place is free by now.
  TEPHRA_DEVICE void store(const Rows& rows) const {
    const Index ld = simt::afresh(A_.ld);
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      const int first = rows.place[r] < 0 ? S.cols : S.cols - static_cast<int>(A_.cols);
      T* home = simt::in_global_memory(A_.data) + rows.place[r] - first * ld;
      TEPHRA_UNROLL
      for (int c = 0; c < S.cols; ++c, home += ld) {
        if (c >= first) {
          *home = rows.at[r][c];
        }
      }
    }
  }

  /// Offers this warp's best row for column j, with zeros for its multipliers so that subtracting
  /// it leaves those of other rows alone.
  TEPHRA_DEVICE void offer(const Rows& rows, int j, Offer& own) const {
    const int last = pivoting_.pivots.exist() ? INT_MAX : j;
    Claim claim{};
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      const int place = rows.place[r];
      claim.contest(Claim::of(rows.at[r][0], place), place >= j && place <= last);
    }
    const int best = lu::best_lane(claim);
    const int place = simt::shuffle_word(claim.row(), best);
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      if (rows.place[r] == place) {
        TEPHRA_UNROLL
        for (int c = 0; c < S.cols; c += vector_length) {
          typename Offer::Vector part;
          TEPHRA_UNROLL
          for (int e = 0; e < vector_length; ++e) {
            part.at[e] = rows.at[r][c + e];
          }
          own.part[c / vector_length] = part;
        }
      }
    }
    simt::sync_warp();
    TEPHRA_UNROLL
    for (int first = 0; first < S.cols; first += simt::warp_size) {
      if (const int done = first + simt::lane_index(); done < j) {
        own[S.cols - 1 - done] = T(0);
      }
    }
    if (simt::lane_index() == 0) {
      own.place = place;
    }
  }

  /// Makes the interchange, eliminates in column j, and rotates the rows.
  TEPHRA_DEVICE void eliminate(Rows& rows, const Offer& u, lu::PivotGuard<T>& guard, int j) const {
    const int p = u.place;
    T pivot = u[0];
    T inverse_pivot = inverse(pivot);
    TEPHRA_UNROLL
    for (int& place : rows.place) {
      place = place == p ? j : place == j ? p : place;
    }
    if (!guard.passes(pivot)) [[unlikely]] {
      const auto divisor = guard.admit(pivoting_, pivot, j);
      inverse_pivot = divisor.reciprocal;
      TEPHRA_UNROLL
      for (int r = 0; r < S.rows; ++r) {
        rows.at[r][0] = rows.place[r] > j ? rows.at[r][0] * divisor.scale : rows.at[r][0];
      }
    }

    // Finished rows take part with a factor of zero.
    T factor[S.rows];
    T finished[S.rows];
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      factor[r] = rows.place[r] > j ? rows.at[r][0] * inverse_pivot : T(0);
      finished[r] = rows.place[r] > j ? factor[r] : rows.at[r][0];
    }
    TEPHRA_UNROLL
    for (int c = 1; c < S.cols; ++c) {
      TEPHRA_UNROLL
      for (int r = 0; r < S.rows; ++r) {
        rows.at[r][c - 1] = mul_add(-factor[r], u[c], rows.at[r][c]);
      }
    }
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      rows.at[r][S.cols - 1] = finished[r];
    }
  }

  Matrix<T> A_;
  lu::Pivoting<T> pivoting_;
  Election<T, S> election_;
};

}  // namespace

template <Scalar T>
void factor_strip(Queue& queue, int variant, Matrix<T> A, lu::Pivoting<T> pivoting, Board& board) {
  simt::with_variant<strip_shapes<T>.size()>(variant, [&](auto index) {
    StripKernel<T, strip_shapes<T>[decltype(index)::value]>::launch(queue, A, pivoting, board);
  });
}

#define TEPHRA_INSTANTIATE(T) \
  template void factor_strip(Queue&, int, Matrix<T>, lu::Pivoting<T>, Board&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
