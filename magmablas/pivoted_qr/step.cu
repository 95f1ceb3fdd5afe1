#include "magmablas/pivoted_qr/step.hpp"

#include "magmablas/common/crew.hpp"
#include "magmablas/pivoted_qr/squares.hpp"
#include "magmablas/qr/householder.hpp"

namespace tephra::pivoted_qr {
namespace {

/// Element (i, j) of A - V G, after `done` steps of the panel.
template <Scalar T>
TEPHRA_DEVICE T current(const Factorization<T>& work, Index first, Index done, Index i, Index j) {
  T x = work.A(i, j);
  for (Index c = 0; c < done; ++c) {
    x = mul_add(-work.A(i, first + c), work.G(c, j), x);
  }
  return x;
}

template <Scalar T>
struct ReflectKernel {
  static constexpr int max_threads = Crew::max_threads;
  static constexpr int min_blocks = 1;

  using R = Real<T>;

  struct Shared {
    Largest<R> largest[Crew::max_warps];
    Squares<R> squares[Crew::max_warps];
    T alpha;
  };
  static_assert(sizeof(Shared) <= sizeof(Exchange));

  Factorization<T> work;
  Index first;
  Index k;
  int blocks;

  TEPHRA_DEVICE void operator()() const {
    const Crew crew{simt::block_index(), blocks};
    const Matrix<T>& A = work.A;
    Shared& shared = *reinterpret_cast<Shared*>(work.exchange);

    Largest<R> largest{};
    TEPHRA_NO_UNROLL
    for (Index j = k + crew.rank(); j < A.cols; j += crew.size()) {
      largest.add(work.norms[j].estimate, j);
    }
    const Index p = crew.reduce(largest, shared.largest).index();

    Squares<R> below{};
    TEPHRA_NO_UNROLL
    for (Index i = crew.rank(); i < A.rows; i += crew.size()) {
      const T x = current(work, first, i < k ? 0 : k - first, i, p);
      A(i, p) = A(i, k);
      A(i, k) = x;
      if (i == k) {
        shared.alpha = x;
      } else if (i > k) {
        below.add(x);
      }
    }
    below = crew.reduce(below, shared.squares);

    const qr::Reflector<T> h = qr::scaled_reflector(shared.alpha, below.sum, below.shift());
    TEPHRA_NO_UNROLL
    for (Index i = k + 1 + crew.rank(); i < A.rows; i += crew.size()) {
      A(i, k) = work.v[i] = A(i, k) * below.scale() * h.scale;
    }
    TEPHRA_NO_UNROLL
    for (Index c = crew.rank(); c < k - first; c += crew.size()) {
      work.G(c, p) = work.G(c, k);
    }
    if (crew.rank() == 0) {
      A(k, k) = T(h.beta);
      work.v[k] = T(1);
      work.tau[k] = h.tau;
      work.norms[p] = work.norms[k];
      const Info chosen = work.jpvt[p];
      work.jpvt[p] = work.jpvt[k];
      work.jpvt[k] = chosen;
    }
  }
};

/// Works on the columns from `next` on, a warp to each. The whole block then measures those whose
/// norms are in doubt, which before the first step is all of them.
template <Scalar T>
struct NormKernel {
  static constexpr int warps = 8;
  static constexpr int max_threads = warps * simt::warp_size;
  static constexpr int min_blocks = 1;

  using R = Real<T>;

  struct Shared {
    Squares<R> squares[warps][warps];
    bool in_doubt[warps];
  };

  Factorization<T> work;
  Index first;
  Index next;

  TEPHRA_DEVICE void operator()() const {
    auto& shared = simt::shared<Shared>();
    const Index leftmost = next + Index{simt::block_index()} * warps;
    const Index own = leftmost + simt::warp_index();
    const bool in_doubt = own < work.A.cols && (next == first || !downdate(own));
    if (simt::lane_index() == 0) {
      shared.in_doubt[simt::warp_index()] = in_doubt;
    }
    simt::sync_block();
    TEPHRA_NO_UNROLL
    for (int warp = 0; warp < warps; ++warp) {
      if (shared.in_doubt[warp]) {
        measure(leftmost + warp, shared.squares[warp]);
      }
    }
  }

  /// Tells the first lane whether column j's norm is still to be trusted, by the test of Drmac and
  /// Bujanovic: its square has lost less than half its digits since it was measured.
  [[nodiscard]] TEPHRA_DEVICE bool downdate(Index j) const {
    const Index k = next - 1;
    T sums[2] = {};
    TEPHRA_NO_UNROLL
    for (Index c = simt::lane_index(); c < k - first; c += simt::warp_size) {
      sums[0] = mul_add(conj(work.products[first + c]), work.G(c, j), sums[0]);
      sums[1] = mul_add(work.A(k, first + c), work.G(c, j), sums[1]);
    }
    simt::sum_each<simt::warp_size, 0>(sums);
    if (simt::lane_index() != 0) {
      return true;
    }
    const T g = work.G(k - first, j) = conj(work.tau[k]) * (conj(work.products[j]) - sums[0]);
    const T r = work.A(k, j) = work.A(k, j) - sums[1] - g;

    constexpr auto root_of_roundoff = static_cast<R>(sizeof(R) == 4 ? 0x1p-12 : 0x1.6a09e6p-27);
    Norm<R>& norm = work.norms[j];
    if (norm.estimate == 0) {
      return true;
    }
    const R left = 1 - abs2(r / norm.estimate);
    if (left * abs2(norm.estimate / norm.last_measured) <= root_of_roundoff) {
      return false;
    }
    norm.estimate *= std::sqrt(left);
    return true;
  }

  /// Brings the column up to date ahead of the others, so that the panel need not end here.
  TEPHRA_DEVICE void measure(Index j, Squares<R>* of_warp) const {
    const Crew crew{0, 1};
    Squares<R> squares{};
    TEPHRA_NO_UNROLL
    for (Index i = next + crew.rank(); i < work.A.rows; i += max_threads) {
      const T x = work.A(i, j) = current(work, first, next - first, i, j);
      squares.add(x);
    }
    const R norm = crew.reduce(squares, of_warp).norm();
    TEPHRA_NO_UNROLL
    for (Index c = crew.rank(); c < next - first; c += max_threads) {
      work.G(c, j) = T(0);
    }
    if (crew.rank() == 0) {
      work.norms[j] = {norm, norm};
    }
  }
};

template <Scalar T>
void update_norms(Queue& queue, const Factorization<T>& work, Index first, Index next) {
  using Kernel = NormKernel<T>;
  const auto blocks = ceil_div<Index>(work.A.cols - next, Kernel::warps);
  simt::launch(queue, {blocks, Kernel::max_threads, sizeof(typename Kernel::Shared)},
               Kernel{work, first, next});
}

}  // namespace

template <Scalar T>
void measure(Queue& queue, const Factorization<T>& work, Index k) {
  update_norms(queue, work, k, k);
}

template <Scalar T>
void reflect(Queue& queue, const Factorization<T>& work, Index first, Index k) {
  const simt::Grid grid = Crew::grid(queue, greater(work.A.rows, work.A.cols - k));
  simt::launch(queue, grid, ReflectKernel<T>{work, first, k, grid.cluster});
}

template <Scalar T>
void downdate(Queue& queue, const Factorization<T>& work, Index first, Index k) {
  update_norms(queue, work, first, k + 1);
}

#define TEPHRA_INSTANTIATE(T)                                           \
  template void measure(Queue&, const Factorization<T>&, Index);        \
  template void reflect(Queue&, const Factorization<T>&, Index, Index); \
  template void downdate(Queue&, const Factorization<T>&, Index, Index);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::pivoted_qr
