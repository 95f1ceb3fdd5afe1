// LU in the registers of a block, or of a few lanes, with every step unrolled.
//
// A step is LAPACK's: the team finds the pivot, its owner posts that row in shared memory, and each
// thread eliminates in its own rows.
#pragma once

#include <type_traits>

#include "magmablas/common/staging.hpp"
#include "magmablas/lu/forerunner.hpp"
#include "magmablas/lu/pivot_guard.hpp"
#include "magmablas/lu/rows.hpp"
#include "magmablas/simt/prefetch.hpp"

namespace tephra::lu {

template <Scalar T, PanelShape S>
class PanelKernel {
  static constexpr bool whole_block = S.warps > 1;
  static constexpr bool shares_warp = !whole_block;
  static constexpr bool staged = S.form == PanelShape::staged;
  static constexpr Layout layout{S.lanes, 1, S.rows, S.cols};

 public:
  static constexpr int max_threads = (whole_block ? S.warps : staged ? 2 : 4) * simt::warp_size;
  static constexpr int min_blocks = S.resident * simt::warp_size / max_threads;

  /// B has no columns unless there are systems to solve.
  static void launch(Queue& queue, Batch<T> A, Index left, Pivoting<T> pivoting, Batch<T> B) {
    const int most = static_cast<int>(ceil_div<Index>(A.rows, layout.height()));
    // Where heights vary and blocks wait for room, each class of heights gets blocks of its own
    // size.
    const bool classes = A.rows_of != nullptr &&
                         A.count * most > Index{2} * S.resident * queue.limits().multiprocessors;
    for (int below = 0; below < most;) {
      const int warps = classes ? lesser(below + greater(below / 2, 1), most) : most;
      const int threads = whole_block ? warps * simt::warp_size : max_threads;
      simt::launch(queue, {ceil_div<Index>(A.count, teams), threads, sizeof(Shared)},
                   PanelKernel(queue.limits(), A, pivoting.pivots.exist() ? left : 0, pivoting, B,
                               below, warps));
      below = warps;
    }
  }

  TEPHRA_DEVICE void operator()() const {
    const Index wanted = team() + (shares_warp ? simt::first_from_end<teams>(A_.count)
                                               : Index{simt::block_index()} * teams);
    const bool present = whole_block || wanted < A_.count;
    const Index b = present ? wanted : 0;
    const Matrix<T> A = simt::resolve(A_, b);
    const int height = present ? static_cast<int>(A.rows) : 0;
    const int steps = lesser(height, static_cast<int>(A.cols));
    if (whole_block && (height < least_rows_ || height > warps_ * layout.height())) {
      return;
    }
    if (whole_block && steps == 0) {
      report(b, 0);
      return;
    }
    Info* const pivots = pivoting_.pivots.exist() ? pivoting_.pivots.of(b) : nullptr;

    // Teams that share a warp keep in step, so they all start where the widest would.
    const int first = S.cols - static_cast<int>(shares_warp ? A_.cols : A.cols);
    const int common_steps = shares_warp ? most_steps_ : steps;

    // `home` is where the rows come from and go to.
    Matrix<T> home = A;
    if constexpr (staged) {
      forerunner_.send(A_, pivoting_.pivots, b, member());  // Now, since this load waits.
      staging().load(A, 0, teams_present(wanted), A_.varies());
      home = staging().frame(team() % teams_in_warp, 0, A.rows, A.cols);
    }
    Rows<T, S> rows;
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      rows.place[r] = origin(r) < height ? origin(r) : -1;
    }
    rows.load(home, first, rows.place);

    if constexpr (shares_warp && !staged) {
      forerunner_.send(A_, pivoting_.pivots, b, member());
    }

    PivotGuard<T> guard(pivoting_, b);
    Chosen chosen = {};
    simt::static_for<S.cols>([&](auto slot) {
      constexpr int C = decltype(slot)::value;
      const int j = C - first;
      if (static_cast<unsigned>(j) < static_cast<unsigned>(common_steps)) {
        const int p = step<C>(rows, guard, j, !shares_warp || j < steps);
        chosen[C / S.lanes] = member() == C % S.lanes ? p : chosen[C / S.lanes];
      }
    });

    rows.store(home, first, rows.place);
    if constexpr (staged) {
      staging().store(A, 0, teams_present(wanted), A_.varies());
    }
    if (pivots != nullptr) {
      store_pivots(simt::in_global_memory(pivots), chosen, first, steps);
    }
    if (present) {
      report(b, guard.found());
    }
    if constexpr (shares_warp) {
      if (B_.cols > 0) {
        solve(rows, first, B_.uniform(b), present && guard.found() == 0);
      }
    }
    if (left_ > 0) {
      interchange_left(rows, A);
    }
  }

 private:
  static constexpr int teams = whole_block ? 1 : max_threads / S.lanes;
  static constexpr int teams_in_warp = simt::warp_size / S.lanes;

  /// The pivots, dealt out by slot to the lanes.
  using Chosen = int[ceil_div(S.cols, S.lanes)];
  using Posted = Rows<T, S>::Posted;
  struct Nothing {};
  struct Shared {
    Posted posted[2][teams];  ///< In turns, so that the next can be written while this is read.
    Claim<T> claims[S.warps];
    std::conditional_t<staged, Staging<T, layout>, Nothing> staging[2];
  };

  PanelKernel(const DeviceLimits& device, Batch<T> A, Index left, Pivoting<T> pivoting, Batch<T> B,
              int warps_below, int warps)
      : A_(A),
        B_(B),
        pivoting_(pivoting),
        left_(static_cast<int>(left)),
        warps_(warps),
        least_rows_(warps_below == 0 ? 0 : warps_below * layout.height() + 1),
        most_steps_(static_cast<int>(lesser(A.rows, A.cols))),
        forerunner_(device) {}

  TEPHRA_DEVICE static int team() { return whole_block ? 0 : simt::thread_index() / S.lanes; }
  TEPHRA_DEVICE static int member() {
    return whole_block ? simt::thread_index() : simt::thread_index() & (S.lanes - 1);
  }
  /// The row that row slot r was loaded from.
  TEPHRA_DEVICE static int origin(int r) {
    return member() / S.lanes * layout.height() + member() % S.lanes + r * S.lanes;
  }
  TEPHRA_DEVICE static Posted& posted(int turn) {
    return simt::shared<Shared>().posted[turn & 1][team()];
  }
  TEPHRA_DEVICE static auto& staging() {
    return simt::shared<Shared>().staging[simt::warp_index()];
  }
  [[nodiscard]] TEPHRA_DEVICE int teams_present(Index b) const {
    return static_cast<int>(lesser<Index>(A_.count - (b - team() % teams_in_warp), teams_in_warp));
  }

  TEPHRA_DEVICE static void sync_team() {
    if constexpr (whole_block) {
      simt::sync_block();
    } else if constexpr (S.lanes > 1) {
      simt::sync_warp();
    }
  }

  /// A team of one stores them in one access if it can.
  TEPHRA_DEVICE void store_pivots(Info* pivots, const Chosen& chosen, int first, int steps) const {
    const Pivots numbers = pivoting_.pivots;
    if constexpr (S.lanes == 1) {
      struct alignas(16) All {
        Info at[S.cols];
      };
      if (steps == S.cols && simt::is_aligned_for<All>(pivots)) {
        All all;
        TEPHRA_UNROLL
        for (int j = 0; j < S.cols; ++j) {
          all.at[j] = numbers.number(chosen[j]);
        }
        *reinterpret_cast<All*>(pivots) = all;
        return;
      }
    }
    TEPHRA_UNROLL
    for (int i = 0; i < ceil_div(S.cols, S.lanes); ++i) {
      if (const int j = i * S.lanes + member() - first; j >= 0 && j < steps) {
        pivots[j] = numbers.number(chosen[i]);
      }
    }
  }

  TEPHRA_DEVICE void report(Index b, Info found) const {
    if (member() == 0) {
      pivoting_.report(b, found);
    }
  }

  /// Eliminates in column j, which is in slot C, and returns the place that the pivot had. A step
  /// that is not `due` lies outside its matrix, and only keeps the warp company.
  template <int C>
  TEPHRA_DEVICE int step(Rows<T, S>& rows, PivotGuard<T>& guard, int j, bool due) const {
    int p = j;
    if (pivoting_.pivots.exist()) {
      if constexpr (whole_block) {
        p = best_in_block(rows.template claim<C>(j), simt::shared<Shared>().claims, warps_);
      } else if constexpr (S.lanes == 1) {
        p = rows.template claim<C>(j).row();
      } else {
        p = rows.template search_lanes<C>(j);
      }
      p = due ? p : j;
    }
    rows.template promote<C>(j, p, posted(C));
    sync_team();
    if (!due && !Rows<T, S>::sits_out) {
      return p;
    }

    T pivot = posted(C)[C];
    T inverse_pivot = inverse(pivot);
    if (!guard.passes(pivot) && due) [[unlikely]] {
      const Divisor<T> divisor = guard.admit(pivoting_, pivot, j);
      TEPHRA_UNROLL
      for (int r = 0; r < S.rows; ++r) {
        T& x = rows.at[r][C];
        x = rows.place[r] > j ? x * divisor.scale : rows.place[r] == j ? pivot : x;
      }
      inverse_pivot = divisor.reciprocal;
    }
    rows.template eliminate<C>(j, inverse_pivot, posted(C));
    return p;
  }

  /// Carries the rows that have changed place through the columns to the left of A.
  TEPHRA_DEVICE void interchange_left(Rows<T, S>& rows, const Matrix<T>& A) const {
    int from[S.rows];
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      rows.place[r] = rows.place[r] == origin(r) ? -1 : rows.place[r];
      from[r] = rows.place[r] < 0 ? -1 : origin(r);
    }
    TEPHRA_NO_UNROLL
    for (int j = -left_; j < 0; j += S.cols) {
      const Matrix<T> part = A.sub(0, j, A.rows, lesser(S.cols, -j));
      rows.load(part, 0, from);
      sync_team();
      rows.store(part, 0, rows.place);
    }
  }

  /// Substitutes forward and back with the factors, one right-hand side at a time.
  TEPHRA_DEVICE void solve(const Rows<T, S>& rows, int first, const Matrix<T>& B,
                           bool wanted) const {
    Divisor<T> divisors[S.rows];
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      T pivot(1);
      TEPHRA_UNROLL
      for (int c = 0; c < S.cols; ++c) {
        pivot = rows.place[r] == c - first ? rows.at[r][c] : pivot;
      }
      divisors[r] = Divisor<T>::of(pivot);
    }

    TEPHRA_NO_UNROLL
    for (Index k = 0; k < B.cols; ++k) {
      T* const column = simt::in_global_memory(&B(0, k));
      T x[S.rows];
      TEPHRA_UNROLL
      for (int r = 0; r < S.rows; ++r) {
        x[r] = rows.place[r] < 0 ? T(0) : column[origin(r)];
      }
      sync_team();
      TEPHRA_UNROLL
      for (int i = 0; i < 2 * S.cols; ++i) {
        const bool back = i >= S.cols;
        const int c = back ? 2 * S.cols - 1 - i : i;
        if (c >= first) {
          T& known = posted(back ? 1 : 0)[c];
          TEPHRA_UNROLL
          for (int r = 0; r < S.rows; ++r) {
            if (rows.place[r] == c - first) {
              known = x[r] = back ? divisors[r].divide(x[r]) : x[r];
            }
          }
          sync_team();
          const T factor = -known;
          TEPHRA_UNROLL
          for (int r = 0; r < S.rows; ++r) {
            if (back ? rows.place[r] < c - first : rows.place[r] > c - first) {
              x[r] = mul_add(rows.at[r][c], factor, x[r]);
            }
          }
        }
      }
      TEPHRA_UNROLL
      for (int r = 0; r < S.rows; ++r) {
        if (wanted && rows.place[r] >= 0) {
          column[rows.place[r]] = x[r];
        }
      }
    }
  }

  Batch<T> A_;
  Batch<T> B_;
  Pivoting<T> pivoting_;
  int left_;
  int warps_;
  int least_rows_;  ///< Shorter matrices belong to another launch.
  int most_steps_;
  Forerunner<T, S> forerunner_;
};

}  // namespace tephra::lu
