// LAPACK's unblocked algorithm, a block to a matrix, for panels too tall for its registers.
#include "magmablas/lu/panel.hpp"
#include "magmablas/lu/pivot_guard.hpp"

namespace tephra::lu {
namespace {

template <Scalar T>
struct StreamedKernel {
  static constexpr int max_threads = 1024;
  static constexpr int min_blocks = 1;
  using Shared = Claim<T>[max_threads / simt::warp_size];

  Batch<T> batch;
  Index left;
  Pivoting<T> pivoting;

  TEPHRA_DEVICE void operator()() const {
    const Index b = simt::block_index();
    const Matrix<T> A = simt::resolve(batch, b);
    PivotGuard<T> guard(pivoting, b);
    for (int j = 0; j < lesser(A.rows, A.cols); ++j) {
      if (pivoting.pivots.exist()) {
        interchange(A, j, pivoting.pivots.of(b)[j]);
        simt::sync_block();
      }
      T pivot = A(j, j);
      const Divisor<T> divisor = guard.admit(pivoting, pivot, j);
      for (Index i = j + 1 + simt::thread_index(); i < A.rows; i += simt::block_size()) {
        const T multiplier = A(i, j) = divisor.divide(A(i, j));
        for (Index c = j + 1; c < A.cols; ++c) {
          A(i, c) = mul_add(-multiplier, A(j, c), A(i, c));
        }
      }
      simt::sync_block();
      if (simt::thread_index() == 0) {
        A(j, j) = pivot;
      }
    }
    if (simt::thread_index() == 0) {
      pivoting.report(b, guard.found());
    }
  }

  TEPHRA_DEVICE void interchange(const Matrix<T>& A, int j, Info& number) const {
    Claim<T> own{};
    for (Index i = j + simt::thread_index(); i < A.rows; i += simt::block_size()) {
      own.contest(Claim<T>::of(A(i, j), static_cast<int>(i)));
    }
    const int warps = simt::block_size() / simt::warp_size;
    const int p = best_in_block(own, simt::shared<Shared>(), warps);
    for (Index c = simt::thread_index() - left; c < A.cols; c += simt::block_size()) {
      const T displaced = A(j, c);
      A(j, c) = A(p, c);
      A(p, c) = displaced;
    }
    if (simt::thread_index() == 0) {
      number = pivoting.pivots.number(p);
    }
  }
};

}  // namespace

template <Scalar T>
void factor_streamed(Queue& queue, Batch<T> A, Index left, Pivoting<T> pivoting) {
  using Kernel = StreamedKernel<T>;
  const Index threads =
      lesser<Index>(round_up<Index>(A.rows, simt::warp_size), Kernel::max_threads);
  simt::launch(queue, {A.count, static_cast<int>(threads), sizeof(typename Kernel::Shared)},
               Kernel{A, left, pivoting});
}

#define TEPHRA_INSTANTIATE(T) template void factor_streamed(Queue&, Batch<T>, Index, Pivoting<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
