// A thread, or a few that split the inner dimension, to a short run of elements in a row of C.
// Runs are numbered through the whole batch, so a block may hold many matrices or part of one.
#include "magmablas/blas/product.hpp"
#include "magmablas/blas/slices.hpp"
#include "magmablas/simt/simt.hpp"

namespace tephra::blas {
namespace {

template <Scalar T, int Width>
struct DirectKernel {
  static constexpr int max_threads = direct_threads;
  static constexpr int min_blocks = sizeof(T) * Width > 32 ? 2 : 3;
  static constexpr int in_flight = (Width == 1 ? 8 : 4) / (sizeof(T) == 16 ? 2 : 1);
  using Shared = T[Width][max_threads];

  Product<T> product;
  bool transposed;
  int log_splits;
  Index rows;
  Index runs_across;
  Index first_matrix;
  Index runs;

  TEPHRA_DEVICE void operator()() const {
    // Neighbouring threads read neighbours in the left factor.
    const bool deep = transposed ? product.op_b == Op::none : product.op_a != Op::none;
    const int splits = 1 << log_splits;
    const int log_runs = 8 - log_splits;
    static_assert(max_threads == 1 << 8);
    const int thread = simt::thread_index();
    const int split = deep ? thread & (splits - 1) : thread >> log_runs;
    const int place = deep ? thread >> log_splits : thread & ((1 << log_runs) - 1);

    const Index run = (Index{simt::block_index()} << log_runs) + place;
    const Index band = lesser(run, runs - 1) / rows;
    const Index i = run - band * rows;
    const Index matrix = Width == 1 ? band : band / runs_across;
    const Index j = (band - matrix * runs_across) * Width;

    const auto view = [&](const Batch<T>& batch, Op op) {
      return Strided<T>::of(simt::resolve(batch, first_matrix + matrix), op).transposed(transposed);
    };
    const Strided<T> A =
        view(transposed ? product.B : product.A, transposed ? product.op_b : product.op_a);
    const Strided<T> B =
        view(transposed ? product.A : product.B, transposed ? product.op_a : product.op_b);
    const Strided<T> C = view(product.C, product.is_gemv ? Op::transpose : Op::none);
    const Index k = product.terms(lesser(A.cols, B.rows));
    const bool busy = i < C.rows && j < C.cols && !product.is_idle(lesser(A.cols, B.rows));

    bool mine[Width];
    T old[Width];
    TEPHRA_UNROLL
    for (int c = 0; c < Width; ++c) {
      mine[c] = busy && split == 0 && j + c < C.cols &&
                (transposed ? is_in(product.uplo, j + c, i) : is_in(product.uplo, i, j + c));
      old[c] = mine[c] && product.reads_c() ? C(i, j + c) : T(0);
    }
    T sums[Width] = {};
    if (busy && i < A.rows && j < B.cols) {
      accumulate(sums, A, B, i, j, split, k);
    }
    if (splits > 1) {
      gather(sums, split, deep ? 1 : 1 << log_runs);
    }
    TEPHRA_UNROLL
    for (int c = 0; c < Width; ++c) {
      if (mine[c]) {
        C(i, j + c) = product.combine(sums[c], k, old[c], i == j + c);
      }
    }
  }

 private:
  TEPHRA_DEVICE void accumulate(T (&sums)[Width], const Strided<T>& A, const Strided<T>& B, Index i,
                                Index j, int split, Index k) const {
    const T* a = &A(i, split);
    const T* b = &B(split, j);
    const Index a_step = A.across * (Index{1} << log_splits);
    const Index b_step = B.down * (Index{1} << log_splits);
    const int width = static_cast<int>(lesser<Index>(B.cols - j, Width));
    TEPHRA_NO_UNROLL
    for (auto terms = static_cast<int>(((k - 1 - split) >> log_splits) + 1); terms > 0;
         terms -= in_flight) {
      T left[in_flight];
      T right[in_flight][Width];
      TEPHRA_UNROLL
      for (int u = 0; u < in_flight; ++u, a += a_step, b += b_step) {
        left[u] = u < terms ? *a : T(0);
        TEPHRA_UNROLL
        for (int c = 0; c < Width; ++c) {
          right[u][c] = u < terms && c < width ? b[c * B.across] : T(0);
        }
      }
      TEPHRA_UNROLL
      for (int u = 0; u < in_flight; ++u) {
        TEPHRA_UNROLL
        for (int c = 0; c < Width; ++c) {
          sums[c] =
              mul_add(conj_if(A.conjugated, left[u]), conj_if(B.conjugated, right[u][c]), sums[c]);
        }
      }
    }
  }

  /// Adds to the first split's sums those of the others, whose threads are `step` apart.
  TEPHRA_DEVICE void gather(T (&sums)[Width], int split, int step) const {
    auto& parts = simt::shared<Shared>();
    const int thread = simt::thread_index();
    for (int half = 1 << (log_splits - 1); half > 0; half /= 2) {
      TEPHRA_UNROLL
      for (int c = 0; c < Width; ++c) {
        if (split >= half && split < 2 * half) {
          parts[c][thread] = sums[c];
        }
      }
      simt::sync_block();
      TEPHRA_UNROLL
      for (int c = 0; c < Width; ++c) {
        if (split < half) {
          sums[c] += parts[c][thread + half * step];
        }
      }
    }
  }
};

template <Scalar T, int Width>
void launch(Queue& queue, DirectShape shape, const Product<T>& product, Index rows, Index cols) {
  using Kernel = DirectKernel<T, Width>;
  int log_splits = 0;
  while (1 << log_splits < shape.splits) {
    ++log_splits;
  }
  const Index across = ceil_div<Index>(cols, Width);
  const Index per_block = direct_threads / shape.splits;
  const std::size_t shared = shape.splits > 1 ? sizeof(typename Kernel::Shared) : 0;
  for (const auto [first, count] : slices(product.C.count, ceil_div(rows * across, per_block))) {
    const Index runs = count * rows * across;
    simt::launch(queue, {ceil_div(runs, per_block), direct_threads, shared},
                 Kernel{product, shape.transposed, log_splits, rows, across, first, runs});
  }
}

}  // namespace

template <Scalar T>
void multiply_direct(Queue& queue, DirectShape shape, const Product<T>& product) {
  const Index rows = shape.transposed ? product.cols() : product.rows();
  const Index cols = shape.transposed ? product.rows() : product.cols();
  (cols == 1 ? launch<T, 1> : launch<T, direct_width>)(queue, shape, product, rows, cols);
}

#define TEPHRA_INSTANTIATE(T) template void multiply_direct(Queue&, DirectShape, const Product<T>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
