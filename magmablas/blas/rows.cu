// A team of lanes to a tiny triangle and a few of its vectors. Each lane holds a row of both.
#include "magmablas/blas/slices.hpp"
#include "magmablas/blas/triangular.hpp"
#include "magmablas/common/divisor.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::blas {
namespace {

template <Scalar T, int Order>
struct RowsKernel {
  static constexpr int max_threads = 128;
  static constexpr int min_blocks = 4;
  static constexpr int teams = max_threads / Order;
  static constexpr int vectors = 4;

  Triangular<T> problem;
  Index first_matrix;
  Index groups;  ///< Of vectors, in a matrix.
  Index count;
  int most_vectors;  ///< In a group.

  TEPHRA_DEVICE void operator()() const {
    const Index team = Index{simt::block_index()} * teams + simt::thread_index() / Order;
    const Index matrix = lesser(groups == 1 ? team : team / groups, count - 1);
    const Index first = (team - matrix * groups) * vectors;
    const int i = simt::thread_index() % Order;
    const auto [L, B] = problem.lower_left(simt::resolve(problem.A, first_matrix + matrix),
                                           simt::resolve(problem.B, first_matrix + matrix));
    const bool busy = i < L.rows && first < B.cols;
    const int width = busy ? static_cast<int>(lesser<Index>(B.cols - first, vectors)) : 0;

    T row[Order - 1];
    TEPHRA_UNROLL
    for (int j = 0; j < Order - 1; ++j) {
      row[j] = busy && j < i ? L.value(i, j) : T(0);
    }
    const T diagonal = busy && problem.diag == Diag::non_unit ? L.value(i, i) : T(1);
    T x[vectors];
    TEPHRA_UNROLL
    for (int v = 0; v < vectors; ++v) {
      x[v] = v < width ? B(i, first + v) : T(0);
    }

    const Divisor<T> divisor = Divisor<T>::of(diagonal);
    TEPHRA_UNROLL
    for (int v = 0; v < vectors; ++v) {
      if (v < most_vectors) {
        const T b = problem.alpha * x[v];
        const T result = problem.action == Action::solve ? solve(row, divisor, b, i)
                                                         : multiply(row, diagonal, b, i);
        if (v < width) {
          B(i, first + v) = result;
        }
      }
    }
  }

 private:
  TEPHRA_DEVICE static T solve(const T (&row)[Order - 1], const Divisor<T>& divisor, T b, int i) {
    TEPHRA_UNROLL
    for (int j = 0; j < Order - 1; ++j) {
      const T known = simt::shuffle(divisor.divide(b), simt::lane_index() - i + j);
      b = j < i ? mul_add(-row[j], known, b) : b;
    }
    return divisor.divide(b);
  }

  TEPHRA_DEVICE static T multiply(const T (&row)[Order - 1], T diagonal, T b, int i) {
    T sum = diagonal * b;
    TEPHRA_UNROLL
    for (int j = 0; j < Order - 1; ++j) {
      const T other = simt::shuffle(b, simt::lane_index() - i + j);
      sum = j < i ? mul_add(row[j], other, sum) : sum;
    }
    return sum;
  }
};

}  // namespace

template <Scalar T>
void sweep_rows(Queue& queue, int variant, const Triangular<T>& problem) {
  simt::with_variant<row_orders.size()>(variant, [&](auto index) {
    using Kernel = RowsKernel<T, row_orders[decltype(index)::value]>;
    const Index groups = ceil_div<Index>(problem.width(), Kernel::vectors);
    const auto most = static_cast<int>(lesser<Index>(problem.width(), Kernel::vectors));
    for (const auto [first, count] : slices(problem.B.count, groups)) {
      simt::launch(queue, {ceil_div<Index>(count * groups, Kernel::teams), Kernel::max_threads},
                   Kernel{problem, first, groups, count, most});
    }
  });
}

#define TEPHRA_INSTANTIATE(T) template void sweep_rows(Queue&, int, const Triangular<T>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
