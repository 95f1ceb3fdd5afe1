#include "magmablas/eigen/divide.hpp"

#include "magmablas/common/crew.hpp"
#include "magmablas/eigen/ql.hpp"
#include "magmablas/eigen/rank_one.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::eigen {
namespace {

/// The part of a tridiagonal matrix that belongs to one of a batch of nodes.
template <std::floating_point R>
struct Node {
  Index matrix;
  int first;
  int order;
  R* d;
  const R* e;

  TEPHRA_DEVICE Node(const Tridiagonals<R>& matrices, const Batch<R>& nodes, Index index) {
    const auto each = static_cast<int>(nodes.count) / static_cast<int>(matrices.bands.count);
    const auto size = static_cast<int>(nodes.rows);
    matrix = static_cast<int>(index) / each;
    first = lesser(static_cast<int>(index) % each * size, matrices.order());
    order = lesser(size, matrices.order() - first);
    d = matrices.d(matrix) + first;
    e = matrices.e(matrix) + first;
  }
};

template <std::floating_point R, int Rows>
struct LeafKernel {
  static constexpr int max_threads = simt::warp_size;
  static constexpr int min_blocks = 24;

  TeamShape shape;
  Tridiagonals<R> matrices;
  Batch<R> leaves;

  TEPHRA_DEVICE void operator()() const {
    const Team<R, Rows> team(shape, leaves.count);
    const Node<R> node(matrices, leaves, team.problem);
    const int n = node.order;
    TEPHRA_NO_UNROLL
    for (int i = team.member; i < n; i += team.lanes) {
      // A tear takes the size of its subdiagonal element from the diagonal on both sides.
      const R above = i == 0 && node.first > 0 ? node.e[-1] : 0;
      team.e[i] = node.first + i + 1 < matrices.order() ? node.e[i] : 0;
      team.d[i] = node.d[i] - std::fabs(above) - (i + 1 == n ? std::fabs(team.e[i]) : 0);
      for (int j = 0; j < n; ++j) {
        team.matrix(i, j) = i == j ? 1 : 0;
      }
    }
    simt::sync_warp();
    if (!Ql(team, n, n).run()) {
      matrices.info[node.matrix] = not_converged;
    }

    const Matrix<R> leaf = leaves.uniform(team.problem);
    TEPHRA_NO_UNROLL
    for (int j = team.member; team.present && j < shape.order; j += team.lanes) {
      const int rank = j < n ? rank_of<Sort::ascending>(team.d, n, j) : j;
      if (j < n) {
        node.d[rank] = team.d[j];
      }
      for (int i = 0; i < shape.order; ++i) {
        leaf(rank, i) = i < n && j < n ? team.matrix(i, j) : 0;
      }
    }
  }
};

template <std::floating_point R, bool Spills>
struct MergeKernel {
  static constexpr int max_threads = 512;
  static constexpr int min_blocks = 2;

  struct Header {
    Magnitude<R> of_warp[max_threads / simt::warp_size];
    int poles;
  };
  static_assert(sizeof(Header) <= merge_header_bytes);

  Tridiagonals<R> matrices;
  Batch<R> halves;
  Batch<R> mixes;
  std::byte* spill;

  TEPHRA_DEVICE void operator()() const {
    const Index index = simt::block_index();
    const Node<R> node(matrices, mixes, index);
    const int half = static_cast<int>(halves.rows);
    const R tear = node.order > half ? node.e[half - 1] : 0;

    auto& header = simt::shared<Header>();
    Magnitude<R> largest;
    largest.add(tear);
    for (int i = simt::thread_index(); i < node.order; i += simt::block_size()) {
      largest.add(node.d[i]);
    }
    const Scaling scaling = Scaling::of(Crew{0, 1}.reduce(largest, header.of_warp));

    RankOne<R> problem(Spills ? spill + index * merge_bytes<R>(mixes.rows)
                              : static_cast<std::byte*>(simt::shared_memory()) + merge_header_bytes,
                       node.order, scaling.apply(std::fabs(tear)));
    const R* const above = &halves.uniform(2 * index)(0, half - 1);
    const R* const below = &halves.uniform(2 * index + 1)(0, 0);
    const auto z = [&](int i) {
      return i < half ? above[i] : std::copysign(R(1), tear) * below[i - half];
    };
    if (!problem.solve([&](int i) { return scaling.apply(node.d[i]); }, z, header.poles)) {
      matrices.info[node.matrix] = not_converged;
    }

    const Matrix<R> mix = mixes.uniform(index);
    TEPHRA_NO_UNROLL
    for (int slot = simt::thread_index(); slot < 2 * half; slot += simt::block_size()) {
      const bool exists = slot < node.order;
      const int rank = exists ? problem.rank(slot) : slot;
      R* const row = simt::in_global_memory(&mix(rank, 0));
      if (exists) {
        node.d[rank] = scaling.eigenvalue(problem.eigenvalue(slot));
        problem.eigenvector(slot, [&](int i, R x) { row[i * mix.ld] = x; });
      }
      for (int i = exists ? node.order : 0; i < 2 * half; ++i) {
        row[i * mix.ld] = 0;
      }
    }
  }
};

}  // namespace

template <std::floating_point R>
void solve_leaves(Queue& queue, TeamShape shape, const Tridiagonals<R>& matrices, Batch<R> leaves) {
  simt::with_variant<team_rows.size()>(shape.variant(), [&](auto variant) {
    simt::launch(queue,
                 {ceil_div<Index>(leaves.count, shape.teams()), simt::warp_size, shape.bytes<R>()},
                 LeafKernel<R, team_rows[decltype(variant)::value]>{shape, matrices, leaves});
  });
}

template <std::floating_point R>
void merge(Queue& queue, const Tridiagonals<R>& matrices, Batch<R> halves, Batch<R> mixes,
           std::byte* spill) {
  const auto launch = [&]<class Kernel>(const Kernel& kernel, Index bytes) {
    const auto turns = ceil_div<Index>(mixes.rows, Kernel::max_threads);
    const auto threads = round_up<Index>(ceil_div(mixes.rows, turns), simt::warp_size);
    simt::launch(queue,
                 {mixes.count, static_cast<int>(threads),
                  static_cast<std::size_t>(merge_header_bytes + bytes)},
                 kernel);
  };
  if (spill != nullptr) {
    launch(MergeKernel<R, true>{matrices, halves, mixes, spill}, 0);
  } else {
    launch(MergeKernel<R, false>{matrices, halves, mixes, spill}, merge_bytes<R>(mixes.rows));
  }
}

#define TEPHRA_INSTANTIATE(R)                                                      \
  template void solve_leaves(Queue&, TeamShape, const Tridiagonals<R>&, Batch<R>); \
  template void merge(Queue&, const Tridiagonals<R>&, Batch<R>, Batch<R>, std::byte*);
TEPHRA_INSTANTIATE(float)
TEPHRA_INSTANTIATE(double)

}  // namespace tephra::eigen
