#include "magmablas/lu/solve.hpp"

#include <bit>

#include "magmablas/common/divisor.hpp"
#include "magmablas/lu/interchanges.hpp"
#include "magmablas/simt/maximum.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::lu {
namespace {

/// A team of N lanes takes N columns of one system. A lane moves a row between global and shared
/// memory, and substitutes in a column, which it holds in registers.
template <Scalar T, int N>
struct SolveKernel {
  static constexpr int max_threads = N == simt::warp_size ? N : 2 * simt::warp_size;
  static constexpr int min_blocks = 1;
  static constexpr int teams = max_threads / N;
  static constexpr int vector_length = simt::vector_length<T>;
  using Vector = simt::Pack<T, vector_length>;

  struct Team {
    Vector triangles[N][N / vector_length | 1];  ///< By columns; transposed with the system.
    T X[N][N + 1];
    T inverse_pivots[N];
    Real<T> scales[N];
    int rows[N];

    TEPHRA_DEVICE T& factor(int i, int j) {
      return triangles[j][i / vector_length].at[i % vector_length];
    }
  };

  Op op;
  Batch<T> factors;
  Pivots pivots;
  Batch<T> sides;
  Info* info;  ///< Null unless B is to be read as the identity.
  Index groups;

  TEPHRA_DEVICE void operator()() const {
    Team& team = simt::shared<Team[teams]>()[simt::thread_index() / N];
    const int lane = simt::thread_index() & (N - 1);
    const Index item = Index{simt::block_index()} * teams + simt::thread_index() / N;
    const bool present = item < factors.count * groups;
    const Index b = !present ? 0 : groups == 1 ? item : item / groups;
    const Index first = (item - b * groups) * N;
    const int n = static_cast<int>(factors.rows);
    const bool has_row = present && lane < n;
    const bool transposed = op != Op::none;

    const Matrix<T> A = factors.uniform(b);
    const Matrix<T> B = simt::resolve(sides, b);
    const int cols = has_row ? static_cast<int>(lesser<Index>(B.cols - first, N)) : 0;
    for (int j = 0; j < (has_row ? n : 0); ++j) {
      simt::copy_async(transposed ? team.factor(j, lane) : team.factor(lane, j), A(lane, j));
    }
    const int source = pivots.exist() ? trace(team, has_row ? pivots.of(b)[lane] - 1 : lane) : lane;
    for (int j = 0; j < (info == nullptr ? cols : 0); ++j) {
      simt::copy_async(team.X[j][lane], B(transposed ? lane : source, first + j));
    }
    simt::wait_copies();

    const T pivot = has_row ? team.factor(lane, lane) : T(1);
    const auto divisor = Divisor<T>::of(pivot);
    team.scales[lane] = divisor.scale;
    team.inverse_pivots[lane] = divisor.reciprocal;
    team.rows[lane] = source;
    if (info != nullptr) {
      const unsigned earliness = simt::maximum<N>(pivot == T(0) ? N - lane : 0);
      if (present && lane == 0) {
        info[b] = earliness == 0 ? 0 : N + 1 - static_cast<int>(earliness);
      }
    }
    simt::sync_warp();

    // A^H X = B is A^T conj(X) = conj(B).
    const auto turn = [&](T value) { return op == Op::adjoint ? conj(value) : value; };
    T x[N];
    TEPHRA_UNROLL
    for (int i = 0; i < N; ++i) {
      x[i] = info == nullptr ? turn(team.X[lane][i]) : T(team.rows[i] == lane ? 1 : 0);
    }
    sweep<true>(team, x, n, transposed);
    sweep<false>(team, x, n, !transposed);
    TEPHRA_UNROLL
    for (int i = 0; i < N; ++i) {
      team.X[lane][i] = x[i];
    }
    simt::sync_warp();
    for (int j = 0; j < cols; ++j) {
      B(transposed ? source : lane, first + j) = turn(team.X[j][lane]);
    }
  }

  /// The row that the interchanges bring to this lane's place, given the lane's own.
  TEPHRA_DEVICE int trace(Team& team, int target) const {
    const int lane = simt::thread_index() & (N - 1);
    team.rows[lane] = target >= 0 && target < factors.rows ? target : lane;
    simt::sync_warp();
    const int source = Interchange::trace(team.rows, N, lane).source;
    simt::sync_warp();
    return source;
  }

  /// Substitutes with one triangle. What lies past row n is undefined, and affects nothing else.
  template <bool Lower>
  TEPHRA_DEVICE static void sweep(const Team& team, T (&x)[N], int n, bool divides) {
    simt::static_for<N>([&](auto step) {
      constexpr int j = Lower ? decltype(step)::value : N - 1 - decltype(step)::value;
      constexpr int begin = Lower ? j + 1 : 0;
      constexpr int end = Lower ? N : j;
      if (j < n) {
        if (divides) {
          x[j] = x[j] * team.scales[j] * team.inverse_pivots[j];
        }
        TEPHRA_UNROLL
        for (int v = begin / vector_length; v < ceil_div(end, vector_length); ++v) {
          const Vector part = team.triangles[j][v];
          TEPHRA_UNROLL
          for (int e = 0; e < vector_length; ++e) {
            const int i = v * vector_length + e;
            if (i >= begin && i < end) {  // NOLINT(misc-redundant-expression): it may be empty.
              x[i] = mul_add(part.at[e], -x[j], x[i]);
            }
          }
        }
      }
    });
  }
};

template <Scalar T>
void launch(Queue& queue, Op op, Batch<T> factors, Pivots pivots, Batch<T> B, Info* info) {
  const auto variant = std::bit_width(static_cast<unsigned>(factors.rows - 1) / 4);
  simt::with_variant<4>(static_cast<int>(variant), [&](auto index) {
    constexpr int N = 4 << decltype(index)::value;
    using Kernel = SolveKernel<T, N>;
    const Index groups = ceil_div<Index>(B.cols, N);
    simt::launch(queue,
                 {ceil_div<Index>(B.count * groups, Kernel::teams), Kernel::max_threads,
                  Kernel::teams * sizeof(typename Kernel::Team)},
                 Kernel{op, factors, pivots, B, info, groups});
  });
}

}  // namespace

template <Scalar T>
void solve_small(Queue& queue, Op op, Batch<T> factors, Pivots pivots, Batch<T> B) {
  launch(queue, op, factors, pivots, B, nullptr);
}

template <Scalar T>
void invert_small(Queue& queue, Batch<T> factors, Pivots pivots, Batch<T> X, Info* info) {
  launch(queue, Op::none, factors, pivots, X, info);
}

#define TEPHRA_INSTANTIATE(T)                                        \
  template void solve_small(Queue&, Op, Batch<T>, Pivots, Batch<T>); \
  template void invert_small(Queue&, Batch<T>, Pivots, Batch<T>, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
