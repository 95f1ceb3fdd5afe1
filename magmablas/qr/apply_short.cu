// Teams never talk to each other: each reads the reflectors for itself, from the cache.
#include "magmablas/qr/apply_short.hpp"

#include "magmablas/simt/reduce.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::qr {
namespace {

/// C op(Q) is the adjoint of op(Q)^H C^H, so Q is always on the left of X, which is C or C^H.
template <Scalar T, Layout L>
struct ApplyShortKernel {
  static constexpr int max_threads = 128;
  static constexpr int min_blocks = 4;
  static constexpr int teams = max_threads / L.down;

  Batch<T> V;
  Batch<T> tau;
  Batch<T> C;
  Index teams_per_matrix;
  bool adjoint_c;
  bool adjoint_q;

  TEPHRA_DEVICE void operator()() const {
    const Index team = Index{simt::block_index()} * teams + simt::thread_index() / L.down;
    const Index b = lesser(teams_per_matrix == 1 ? team : team / teams_per_matrix, C.count - 1);
    const Index first = (team - b * teams_per_matrix) * L.cols;
    const int lane = simt::lane_index() % L.down;
    const int order = static_cast<int>(V.rows);
    const int count = static_cast<int>(V.cols);
    const Matrix<T> reflectors = V.uniform(b);
    const T* const scalars = tau.uniform(b).data;
    const Matrix<T> target = simt::resolve(C, b);
    const int length = target.empty() ? 0 : order;

    T x[L.rows][L.cols] = {};
    const auto for_elements = [&](auto move) {
      TEPHRA_UNROLL
      for (int e = 0; e < L.rows * L.cols; ++e) {
        const int i = lane + e % L.rows * L.down;
        const Index j = first + e / L.rows;
        if (i < length && j < (adjoint_c ? target.rows : target.cols)) {
          move(x[e % L.rows][e / L.rows], adjoint_c ? target(j, i) : target(i, j));
        }
      }
    };
    for_elements([&](T& mine, T& home) { mine = adjoint_c ? conj(home) : home; });

    for (int step = 0; step < count; ++step) {
      const int j = adjoint_q ? step : count - 1 - step;
      T v[L.rows];
      T w[L.cols] = {};
      TEPHRA_UNROLL
      for (int r = 0; r < L.rows; ++r) {
        const int i = lane + r * L.down;
        v[r] = i > j && i < order ? reflectors(i, j) : T(i == j ? 1 : 0);
        TEPHRA_UNROLL
        for (int c = 0; c < L.cols; ++c) {
          w[c] = mul_add(conj(v[r]), x[r][c], w[c]);
        }
      }
      simt::sum_each<L.down, 0>(w);
      const T factor = -(adjoint_q ? conj(scalars[j]) : scalars[j]);
      TEPHRA_UNROLL
      for (int c = 0; c < L.cols; ++c) {
        w[c] = factor * w[c];
        TEPHRA_UNROLL
        for (int r = 0; r < L.rows; ++r) {
          x[r][c] = mul_add(v[r], w[c], x[r][c]);
        }
      }
    }

    for_elements([&](T& mine, T& home) { home = adjoint_c ? conj(mine) : mine; });
  }
};

}  // namespace

template <Scalar T>
void apply_short(Queue& queue, int variant, Side side, Op op, Batch<T> V, Batch<T> tau,
                 Batch<T> C) {
  const bool right = side == Side::right;
  simt::with_variant<apply_short_layouts.size()>(variant, [&](auto index) {
    constexpr Layout L = apply_short_layouts[decltype(index)::value];
    using Kernel = ApplyShortKernel<T, L>;
    const Index teams = ceil_div<Index>(right ? C.rows : C.cols, L.cols);
    simt::launch(queue, {ceil_div<Index>(teams * C.count, Kernel::teams), Kernel::max_threads},
                 Kernel{V, tau, C, teams, right, (op != Op::none) != right});
  });
}

#define TEPHRA_INSTANTIATE(T) \
  template void apply_short(Queue&, int, Side, Op, Batch<T>, Batch<T>, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
