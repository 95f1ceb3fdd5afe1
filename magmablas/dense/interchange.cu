#include "magmablas/dense/interchange.hpp"

#include "magmablas/blas/strided.hpp"
#include "magmablas/simt/simt.hpp"

namespace tephra::dense {
namespace {

/// The row that interchange j exchanges with row j.
TEPHRA_HOST_DEVICE int partner(const Interchanges& interchanges, Index j, Index rows) {
  const Index row = Index{interchanges.numbers[j]} - 1;
  return static_cast<int>(row >= 0 && row < rows ? row : j);
}

/// A block takes a few columns through all the interchanges, a chunk at a time. A chunk moves at
/// most two rows for each of its steps. Each thread takes one of those and plays the chunk
/// backwards to find what lands there, so that all of them move at once.
template <Scalar T>
struct InterchangeKernel {
  static constexpr int chunk = 128;
  static constexpr int max_threads = 2 * chunk;
  static constexpr int min_blocks = 2;
  static constexpr int width = 8;
  using Shared = int[chunk];

  blas::Strided<T> A;
  Interchanges interchanges;
  bool forward;

  TEPHRA_DEVICE void operator()() const {
    const int chunks = static_cast<int>(ceil_div<Index>(interchanges.count, chunk));
    for (int c = 0; c < chunks; ++c) {
      const int first = (forward ? c : chunks - 1 - c) * chunk;
      move(first, static_cast<int>(lesser<Index>(chunk, interchanges.count - first)));
    }
  }

  TEPHRA_DEVICE void move(int first, int steps) const {
    Shared& partners = simt::shared<Shared>();
    const int own = simt::thread_index() % chunk;
    const bool is_step = simt::thread_index() < chunk;
    if (is_step && own < steps) {
      partners[own] = partner(interchanges, first + own, A.rows);
    }
    simt::sync_block();

    // Threads that share a row agree on its source, so they write the same values.
    const int to = own >= steps ? -1 : is_step ? first + own : partners[own];
    int from = to;
    for (int i = 0; i < steps; ++i) {
      const int j = forward ? steps - 1 - i : i;
      from = from == first + j ? partners[j] : from == partners[j] ? first + j : from;
    }

    const Index left = Index{simt::block_index()} * width;
    const Index columns = from == to ? 0 : A.cols - left;
    T carried[width];
    TEPHRA_UNROLL
    for (int j = 0; j < width; ++j) {
      carried[j] = j < columns ? A(from, left + j) : T(0);
    }
    simt::sync_block();
    TEPHRA_UNROLL
    for (int j = 0; j < width; ++j) {
      if (j < columns) {
        A(to, left + j) = carried[j];
      }
    }
  }
};

template <Scalar T>
void interchange_on_host(const blas::Strided<T>& A, Interchanges interchanges, bool forward) {
  for (Index c = 0; c < A.cols; ++c) {
    for (Index i = 0; i < interchanges.count; ++i) {
      const Index j = forward ? i : interchanges.count - 1 - i;
      std::swap(A(j, c), A(partner(interchanges, j, A.rows), c));
    }
  }
}

}  // namespace

template <Scalar T>
void interchange(Queue& queue, Side side, Matrix<T> A, Interchanges interchanges, bool forward) {
  using Kernel = InterchangeKernel<T>;
  const auto rows = blas::Strided<T>::of(A).transposed(side == Side::right);
  if (!queue.runs_kernels()) {
    interchange_on_host(rows, interchanges, forward);
  } else if (!A.empty() && interchanges.count > 0) {
    simt::launch(queue,
                 {ceil_div<Index>(rows.cols, Kernel::width), Kernel::max_threads,
                  sizeof(typename Kernel::Shared)},
                 Kernel{rows, interchanges, forward});
  }
}

#define TEPHRA_INSTANTIATE(T) \
  template void interchange(Queue&, Side, Matrix<T>, Interchanges, bool);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
