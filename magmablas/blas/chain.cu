// A block solves for a few vectors in one pass over the triangle, with a thread to a row. The warps
// substitute through their diagonal blocks in turn, and meanwhile those below fetch the blocks that
// they will need next.
#include "magmablas/blas/slices.hpp"
#include "magmablas/blas/triangular.hpp"
#include "magmablas/common/divisor.hpp"
#include "magmablas/simt/reduce.hpp"

namespace tephra::blas {
namespace {

template <Scalar T, int Vectors>
struct ChainKernel {
  static constexpr int max_threads = chain_order<T>;
  static constexpr int min_blocks = sizeof(T) == 4 ? 3 : 2;
  static constexpr int size = simt::warp_size;

  /// A warp's shared memory.
  struct Link {
    T below[size * (size - 1) / 2];  ///< The strict triangle of its diagonal block, row by row.
    T solution[Vectors][size];

    TEPHRA_DEVICE T& operator()(int i, int j) { return below[i * (i - 1) / 2 + j]; }
  };

  Triangular<T> problem;
  Index first_matrix;

  TEPHRA_DEVICE void operator()() const {
    const Index matrix = first_matrix + simt::block_index();
    const auto [L, B] =
        problem.lower_left(simt::resolve(problem.A, matrix), simt::resolve(problem.B, matrix));
    const int order = B.cols > 0 ? static_cast<int>(L.rows) : 0;
    const int i = simt::thread_index();
    const int top = i - simt::lane_index();
    const int height = lesser(order - top, size);
    Link* const links = &simt::shared<Link>();
    Link& own = links[simt::warp_index()];

    fetch_diagonal_block(own, L, top, height);
    const T diagonal = i < order && problem.diag == Diag::non_unit ? L(i, i) : T(1);
    // A conjugated triangle is the plain one acting on conjugated vectors.
    T x[Vectors];
    TEPHRA_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      x[v] = conj_if(L.conjugated, problem.alpha * (i < order && v < B.cols ? B(i, v) : T(0)));
    }
    const Divisor<T> divisor = Divisor<T>::of(diagonal);

    TEPHRA_NO_UNROLL
    for (int left = 0; left < order; left += size) {
      const bool waiting = left < top && height > 0;
      T block[size];
      load(block, L, top, left, waiting ? height : 0);
      if (left == top) {
        substitute(own, divisor, x);
        TEPHRA_UNROLL
        for (int v = 0; v < Vectors; ++v) {
          if (i < order && v < B.cols) {
            B(i, v) = conj_if(L.conjugated, x[v]);
          }
        }
      }
      simt::sync_block();
      if (waiting) {
        subtract(block, is_by_rows(L), links[left / size], x);
      }
    }
  }

 private:
  /// Lanes always run along memory, so in a triangle stored by rows a lane has a column of a block.
  TEPHRA_DEVICE static bool is_by_rows(const Strided<T>& L) { return L.down != 1 && L.down != -1; }

  TEPHRA_DEVICE static void fetch_diagonal_block(Link& link, const Strided<T>& L, int top,
                                                 int height) {
    const int lane = simt::lane_index();
    if (is_by_rows(L)) {
      const T* from = &L(top + 1, top + lane);
      for (int i = 1; i < height; ++i, from += L.down) {
        if (lane < i) {
          simt::copy_async(link(i, lane), *from);
        }
      }
    } else {
      const T* from = &L(top + lane, top);
      const int end = lane < height ? lane : 0;
      for (int j = 0; j < height - 1; ++j, from += L.across) {
        if (j < end) {
          simt::copy_async(link(lane, j), *from);
        }
      }
    }
  }

  TEPHRA_DEVICE static void load(T (&block)[size], const Strided<T>& L, int top, int left,
                                 int height) {
    if (height == 0) {
      return;
    }
    const int lane = simt::lane_index();
    const bool by_rows = is_by_rows(L);
    const T* from = by_rows ? &L(top, left + lane) : &L(top + lane, left);
    const Index step = simt::afresh(by_rows ? L.down : L.across);
    const auto count = static_cast<int>(simt::afresh(static_cast<unsigned>(by_rows         ? height
                                                                           : lane < height ? size
                                                                                           : 0)));
    TEPHRA_UNROLL
    for (int n = 0; n < size; ++n, from += step) {
      block[n] = n < count ? *from : T(0);
    }
  }

  TEPHRA_DEVICE static void subtract(const T (&block)[size], bool by_rows, const Link& solved,
                                     T (&x)[Vectors]) {
    TEPHRA_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      if (by_rows) {
        // In parts, to spare registers.
        constexpr int part = 8;
        const T known = solved.solution[v][simt::lane_index()];
        TEPHRA_UNROLL
        for (int first = 0; first < size; first += part) {
          T products[part];
          TEPHRA_UNROLL
          for (int n = 0; n < part; ++n) {
            products[n] = block[first + n] * known;
          }
          const T sum = simt::scatter_sums<size, 0>(products);
          x[v] -= simt::lane_index() / part == first / part ? sum : T(0);
        }
      } else {
        T sums[2] = {};
        TEPHRA_UNROLL
        for (int j = 0; j < size; ++j) {
          sums[j % 2] = mul_add(block[j], solved.solution[v][j], sums[j % 2]);
        }
        x[v] -= sums[0] + sums[1];
      }
    }
  }

  TEPHRA_DEVICE static void substitute(Link& link, const Divisor<T>& divisor, T (&x)[Vectors]) {
    const int lane = simt::lane_index();
    simt::wait_copies();
    simt::sync_warp();
    TEPHRA_UNROLL
    for (int j = 0; j < size - 1; ++j) {
      const T factor = j < lane ? link(lane, j) : T(0);
      TEPHRA_UNROLL
      for (int v = 0; v < Vectors; ++v) {
        const T known = simt::shuffle(divisor.divide(x[v]), j);
        x[v] = j < lane ? mul_add(-factor, known, x[v]) : x[v];
      }
    }
    TEPHRA_UNROLL
    for (int v = 0; v < Vectors; ++v) {
      link.solution[v][lane] = x[v] = divisor.divide(x[v]);
    }
  }
};

template <Scalar T, int Vectors>
void launch(Queue& queue, const Triangular<T>& problem) {
  using Kernel = ChainKernel<T, Vectors>;
  const int warps = ceil_div(static_cast<int>(problem.order()), simt::warp_size);
  for (const auto [first, count] : slices(problem.B.count, 1)) {
    simt::launch(queue, {count, warps * simt::warp_size, warps * sizeof(typename Kernel::Link)},
                 Kernel{problem, first});
  }
}

}  // namespace

template <Scalar T>
void solve_chain(Queue& queue, const Triangular<T>& problem) {
  (problem.width() == 1 ? launch<T, 1> : launch<T, chain_width>)(queue, problem);
}

#define TEPHRA_INSTANTIATE(T) template void solve_chain(Queue&, const Triangular<T>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
