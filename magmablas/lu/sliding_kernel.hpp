// LU in the registers of a warp, or of a part of one.
//
// Each lane holds whole rows, which never move: each knows the place that the interchanges have
// given it. A step finishes the column in slot 0, leaves it in shared memory, and updates each
// other slot into the one before. So the steps are a loop, and their code stays in the instruction
// cache.
#pragma once

#include <type_traits>

#include "magmablas/lu/forerunner.hpp"
#include "magmablas/lu/pivot_guard.hpp"
#include "magmablas/simt/prefetch.hpp"

namespace tephra::lu {

template <Scalar T, PanelShape S>
class SlidingKernel {
  static_assert(S.warps == 1 && S.height() <= Brief::tags + 1);

 public:
  static constexpr int max_threads = 2 * simt::warp_size;
  static constexpr int min_blocks = S.resident * simt::warp_size / max_threads;

  /// B has no columns unless there are systems to solve.
  static void launch(Queue& queue, Batch<T> A, Index left, Pivoting<T> pivoting, Batch<T> B) {
    simt::launch(queue, {ceil_div<Index>(A.count, teams), max_threads, sizeof(Shared)},
                 SlidingKernel(queue.limits(), A, pivoting.pivots.exist() ? left : 0, pivoting, B));
  }

  TEPHRA_DEVICE void operator()() const {
    const Index wanted = simt::first_from_end<teams>(A_.count) + team();
    const bool present = wanted < A_.count;
    const Index b = present ? wanted : 0;
    const Matrix<T> A = simt::resolve(A_, b);
    Info* const pivots = pivoting_.pivots.exist() ? pivoting_.pivots.of(b) : nullptr;
    const int height = present ? static_cast<int>(A.rows) : 0;
    const int steps = lesser(height, static_cast<int>(A.cols));

    // The teams of a warp keep in step, so all go as far as the widest.
    const auto width = static_cast<int>(simt::maximum<simt::warp_size>(A.cols));
    Rows rows = load(A, height, width);
    forerunner_.send(A_, pivoting_.pivots, b, member());
    PivotGuard<T> guard(pivoting_, b);
    int j = 0;
    simt::static_for<S.cols / stage>([&](auto index) {
      constexpr int Slots = S.cols - stage * decltype(index)::value;
      TEPHRA_NO_UNROLL
      for (; width - j > Slots - stage; ++j) {
        step<Slots>(rows, guard, j, j < steps);
      }
    });

    const Sources sources = sources_of(rows, height);
    store(A, sources);
    for (j = member(); pivots != nullptr && j < steps; j += S.lanes) {
      simt::in_global_memory(pivots)[j] = pivoting_.pivots.number(shared().pivots[team()][j]);
    }
    if (present && member() == 0) {
      pivoting_.report(b, guard.found());
    }
    if (B_.cols > 0) {
      solve(sources, B_.uniform(b), present && guard.found() == 0);
    }
    interchange_left(A, sources);
  }

 private:
  static constexpr int teams = max_threads / S.lanes;
  /// The steps that share a loop, and so a number of slots.
  static constexpr int stage = 4;

  struct Rows {
    T at[S.rows][S.cols];
    int place[S.rows];  ///< Negative for a row that the matrix does not have.
  };

  /// For each of a lane's places, the row that ends there. Negative if there is no such place.
  struct Sources {
    int row[S.rows];
  };

  struct Shared {
    T finished[S.cols][S.rows][max_threads];
    unsigned char pivots[teams][S.cols];
    unsigned char sources[teams][S.height()];
  };

  SlidingKernel(const DeviceLimits& device, Batch<T> A, Index left, Pivoting<T> pivoting,
                Batch<T> B)
      : A_(A), B_(B), pivoting_(pivoting), left_(static_cast<int>(left)), forerunner_(device) {}

  TEPHRA_DEVICE static Shared& shared() { return simt::shared<Shared>(); }
  TEPHRA_DEVICE static int team() { return static_cast<unsigned>(simt::thread_index()) / S.lanes; }
  TEPHRA_DEVICE static int member() { return simt::thread_index() & (S.lanes - 1); }
  /// The row that a lane loads into its row slot r.
  TEPHRA_DEVICE static int own(int r) { return member() + r * S.lanes; }

  /// The finished element in column j of what was loaded as row i.
  TEPHRA_DEVICE static const T& finished(int i, int j) {
    const int thread = (simt::thread_index() & -S.lanes) + (i & (S.lanes - 1));
    return shared().finished[j][static_cast<unsigned>(i) / S.lanes][thread];
  }

  /// Gives the whole team `value(r)` from the lane and slot of row i.
  template <class Value>
  TEPHRA_DEVICE static auto from_row(int i, Value value) {
    auto x = value(0);
    TEPHRA_UNROLL
    for (int r = 1; r < S.rows; ++r) {
      const auto other = value(r);
      x = i >= r * S.lanes ? other : x;
    }
    const int lane = (simt::lane_index() & -S.lanes) + (i & (S.lanes - 1));
    if constexpr (std::is_same_v<decltype(x), T>) {
      return simt::shuffle(x, lane);
    } else {
      return simt::shuffle_word(x, lane);
    }
  }

  TEPHRA_DEVICE static Rows load(const Matrix<T>& A, int height, int width) {
    Rows rows{};
    int length[S.rows];
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      rows.place[r] = own(r) < height ? own(r) : -1;
      length[r] = own(r) < height ? static_cast<int>(A.cols) : 0;
    }
    const T* column = A.data + member();
    simt::static_for<S.cols / 4>([&](auto index) {
      constexpr int first = 4 * decltype(index)::value;
      if (first < width) {
        TEPHRA_UNROLL
        for (int c = first; c < first + 4; ++c, column += A.ld) {
          TEPHRA_UNROLL
          for (int r = 0; r < S.rows; ++r) {
            if (c < length[r]) {
              rows.at[r][c] = column[r * S.lanes];
            }
          }
        }
      }
    });
    return rows;
  }

  /// The row that has the pivot, among those from place `first` down.
  TEPHRA_DEVICE static int search(const Rows& rows, int first) {
    const auto [tag, close] = brief_contest<S.lanes, S.rows>([&](int r) {
      return Brief::of(Claim<T>::of(rows.at[r][0], 0), rows.place[r] >= first, own(r));
    });
    if (!close) [[likely]] {
      return tag;
    }
    // Places decide a tie, and the row rides along below them.
    Claim<T> claim{};
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      const int order = rows.place[r] * (Brief::tags + 1) + own(r);
      claim.contest(Claim<T>::of(rows.at[r][0], order), rows.place[r] >= first);
    }
    return claim.template best<S.lanes>().row() & Brief::tags;
  }

  /// Finishes column j. In a step that is not `due` the matrix has no pivot left, and its rows only
  /// slide on.
  template <int Slots>
  TEPHRA_DEVICE void step(Rows& rows, PivotGuard<T>& guard, int j, bool due) const {
    const int first = due ? j : S.height();
    const int i = pivoting_.pivots.exist() ? search(rows, first) : j;
    const int found = from_row(i, [&](int r) { return rows.place[r]; });
    const int p = due ? found : j;
    T pivot = from_row(i, [&](int r) { return rows.at[r][0]; });
    TEPHRA_UNROLL
    for (int& place : rows.place) {
      place = place == p ? j : place == j ? p : place;
    }
    if (member() == 0) {
      shared().pivots[team()][j] = static_cast<unsigned char>(p);
    }

    T inverse_pivot = inverse(pivot);
    if (const bool stopped = due & !guard.passes(pivot); simt::any(stopped)) [[unlikely]] {
      if (stopped) {
        const Divisor<T> divisor = guard.admit(pivoting_, pivot, j);
        TEPHRA_UNROLL
        for (int r = 0; r < S.rows; ++r) {
          T& x = rows.at[r][0];
          x = rows.place[r] > j ? x * divisor.scale : rows.place[r] == j ? pivot : x;
        }
        inverse_pivot = divisor.reciprocal;
      }
      simt::sync_warp();
    }

    // Finished rows take part with a multiplier of zero, which is cheaper than a branch.
    T factor[S.rows];
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      const bool below = rows.place[r] > first;
      factor[r] = below ? rows.at[r][0] * inverse_pivot : T(0);
      shared().finished[j][r][simt::thread_index()] = below ? factor[r] : rows.at[r][0];
    }
    TEPHRA_UNROLL
    for (int c = 1; c < Slots; ++c) {
      const T u = from_row(i, [&](int r) { return rows.at[r][c]; });
      TEPHRA_UNROLL
      for (int r = 0; r < S.rows; ++r) {
        rows.at[r][c - 1] = mul_add(-factor[r], u, rows.at[r][c]);
      }
    }
  }

  TEPHRA_DEVICE static Sources sources_of(const Rows& rows, int height) {
    auto& by_place = shared().sources[team()];
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      if (rows.place[r] >= 0) {
        by_place[rows.place[r]] = static_cast<unsigned char>(own(r));
      }
    }
    simt::sync_warp();
    Sources sources;
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      sources.row[r] = own(r) < height ? by_place[own(r)] : -1;
    }
    return sources;
  }

  TEPHRA_DEVICE static void store(const Matrix<T>& A, const Sources& sources) {
    T* column = A.data + member();
    const int cols = static_cast<int>(A.cols);
    TEPHRA_NO_UNROLL
    for (int first = 0; first < cols; first += 4) {
      TEPHRA_UNROLL
      for (int j = first; j < first + 4; ++j, column += A.ld) {
        TEPHRA_UNROLL
        for (int r = 0; r < S.rows; ++r) {
          const T value = finished(greater(sources.row[r], 0), j);
          if (sources.row[r] >= 0 && j < cols) {
            column[r * S.lanes] = value;
          }
        }
      }
    }
  }

  /// Carries the rows that have changed place through the columns to the left of A.
  TEPHRA_DEVICE void interchange_left(const Matrix<T>& A, const Sources& sources) const {
    constexpr int together = 4;
    TEPHRA_NO_UNROLL
    for (int first = -left_; first < 0; first += together) {
      T carried[S.rows][together];
      const auto for_each = [&](auto move) {
        TEPHRA_UNROLL
        for (int e = 0; e < S.rows * together; ++e) {
          const int r = e / together;
          const int j = first + e % together;
          if (sources.row[r] >= 0 && sources.row[r] != own(r) && j < 0) {
            move(carried[r][e % together], r, j);
          }
        }
        simt::sync_warp();
      };
      for_each([&](T& x, int r, int j) { x = A(sources.row[r], j); });
      for_each([&](const T& x, int r, int j) { A(own(r), j) = x; });
    }
  }

  /// Substitutes forward and back with the factors, one right-hand side at a time.
  TEPHRA_DEVICE void solve(const Sources& sources, const Matrix<T>& B, bool wanted) const {
    const int n = static_cast<int>(B.rows);
    const auto factors = [&](int r, int j) { return finished(greater(sources.row[r], 0), j); };
    Divisor<T> divisors[S.rows];
    TEPHRA_UNROLL
    for (int r = 0; r < S.rows; ++r) {
      divisors[r] = Divisor<T>::of(factors(r, lesser(own(r), n - 1)));
    }

    TEPHRA_NO_UNROLL
    for (Index k = 0; k < B.cols; ++k) {
      T* const column = simt::in_global_memory(&B(0, k));
      T x[S.rows];
      TEPHRA_UNROLL
      for (int r = 0; r < S.rows; ++r) {
        x[r] = sources.row[r] < 0 ? T(0) : column[sources.row[r]];
      }
      simt::sync_warp();
      const auto subtract = [&](int j, T known, bool back) {
        TEPHRA_UNROLL
        for (int r = 0; r < S.rows; ++r) {
          const T less = mul_add(-factors(r, j), known, x[r]);
          x[r] = (back ? own(r) < j : own(r) > j) ? less : x[r];
        }
      };
      TEPHRA_NO_UNROLL
      for (int j = 0; j < n - 1; ++j) {
        subtract(j, from_row(j, [&](int r) { return x[r]; }), false);
      }
      TEPHRA_NO_UNROLL
      for (int j = n - 1; j > 0; --j) {
        subtract(j, from_row(j, [&](int r) { return divisors[r].divide(x[r]); }), true);
      }
      TEPHRA_UNROLL
      for (int r = 0; r < S.rows; ++r) {
        if (wanted && own(r) < n) {
          column[own(r)] = divisors[r].divide(x[r]);
        }
      }
    }
  }

  Batch<T> A_;
  Batch<T> B_;
  Pivoting<T> pivoting_;
  int left_;
  Forerunner<T, S> forerunner_;
};

}  // namespace tephra::lu
