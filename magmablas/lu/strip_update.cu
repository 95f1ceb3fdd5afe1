// Each warp has a strip of C. It gathers the strip's pivot rows into its registers, solves there
// for U, and then streams the rest of the strip through tensor cores. The block shares the panel,
// which flows through shared memory in chunks of rows, one arriving while the last is used. Every
// row is read from where it was, so the interchanges write nothing themselves.
#include "magmablas/lu/strip_update.hpp"

#include <cstdint>

#include "magmablas/common/chunk.hpp"
#include "magmablas/common/strip.hpp"
#include "magmablas/lu/interchanges.hpp"
#include "magmablas/lu/substitute.hpp"

namespace tephra::lu {
namespace {

/// For a panel of up to `Depth` columns.
template <Scalar T, int Depth>
class StripUpdateKernel {
 public:
  static constexpr int max_threads = strip_update_columns / Strip<T>::width * simt::warp_size;
  static constexpr int min_blocks = 2;
  static_assert(Depth <= max_threads);

  static void launch(Queue& queue, Batch<T> panel, Pivots pivots, Batch<T> C) {
    const StripUpdateKernel kernel(panel, pivots, C);
    const auto listed = static_cast<std::size_t>(Depth + round_up<Index>(C.rows, height));
    simt::launch(queue,
                 {C.count * kernel.groups_, max_threads, sizeof(Shared) + listed * sizeof(Row)},
                 kernel);
  }

  TEPHRA_DEVICE void operator()() const {
    // Blocks that read the same panel are neighbours, so that they meet in the cache.
    const Index left = Index{simt::block_index() % groups_} * strip_update_columns;
    const Index b = simt::block_index() / groups_;
    const Matrix<T> L = simt::resolve(panel_, b);
    const Matrix<T> C = simt::resolve(C_, b);
    const int k = static_cast<int>(lesser(L.rows, L.cols));
    const Index cols = lesser<Index>(C.cols - left, strip_update_columns);
    if (k == 0 || cols <= 0) {
      return;
    }
    if (simt::thread_index() == 0) {
      shared().L[upper] = L.sub(0, 0, k, k);
      shared().L[lower] = L.sub(k, 0, L.rows - k, k);
      shared().C[upper] = C.sub(0, left, k, cols);
      shared().C[lower] = C.sub(k, left, L.rows - k, cols);
    }
    list_sources(b, k, static_cast<int>(L.rows) - k);

    // After the shuffle the compiler knows that branches on this keep a warp together.
    const bool active = simt::shuffle_word(first_column(), 0) < cols;
    Stream stream(k);
    Solution U;
    if (active) {
      gather(U);
    }
    solve(stream, U, active);
    multiply(stream, U, active);
    if (active) {
      // Until now, displaced rows were read from there.
      simt::sync_warp();
      store(U);
    }
  }

 private:
  using Wide = simt::Wide<T>;
  using Row = std::int16_t;

  /// The first k rows of a matrix, and the others.
  enum Part : char { upper, lower };

  static constexpr int height = is_complex<T> ? 16 : 32;
  static constexpr int tiles = height / 8;
  static constexpr int pitch = height + simt::vector_length<T>;

  /// A chunk's rows of a strip.
  using Rows = simt::Fragment<T>[tiles];
  using Sums = simt::Fragment<Wide>[tiles];
  using Solution = Sums[Depth / height];

  struct Shared {
    alignas(16) T chunks[2][Depth * pitch];
    /// The block's views, for which the registers have no room.
    Matrix<T> L[2];
    Matrix<T> C[2];
    int targets[Depth];
  };

  /// The chunks of L11, and then those of L21.
  class Stream {
   public:
    TEPHRA_DEVICE explicit Stream(int k) : top_(-round_up(k, height)) { fetch(); }

    /// The row of L21 at which the next chunk starts.
    [[nodiscard]] TEPHRA_DEVICE int top() const { return top_; }

    /// Waits for that chunk, and sends for the one after it.
    TEPHRA_DEVICE const T* next() {
      simt::wait_copies();
      simt::sync_block();
      const T* const chunk = buffer();
      top_ += height;
      fetch();
      return chunk;
    }

   private:
    [[nodiscard]] TEPHRA_DEVICE T* buffer() const {
      return shared().chunks[(top_ & height) == 0 ? 0 : 1];
    }

    TEPHRA_DEVICE void fetch() const {
      const bool early = top_ < 0;
      const Matrix<T> L = view(shared().L[early ? upper : lower]);
      if (top_ < L.rows) {
        const int top = early ? top_ + round_up(static_cast<int>(L.rows), height) : top_;
        Chunk<T, height, Depth, pitch>::fetch(buffer(), L, top, early);
      }
    }

    int top_;
  };

  StripUpdateKernel(Batch<T> panel, Pivots pivots, Batch<T> C)
      : panel_(panel),
        C_(C),
        pivots_(pivots),
        groups_(narrow<int>(ceil_div<Index>(C.cols, strip_update_columns))) {}

  TEPHRA_DEVICE static Shared& shared() { return simt::shared<Shared>(); }
  /// After that, for each row of a part, the one that it comes from.
  TEPHRA_DEVICE static Row* sources(Part part) {
    return reinterpret_cast<Row*>(&shared() + 1) + (part == upper ? 0 : Depth);
  }

  TEPHRA_DEVICE static int first_column() { return simt::warp_index() * Strip<T>::width; }
  TEPHRA_DEVICE static Matrix<T> view(const Matrix<T>& A) {
    return {simt::in_global_memory(A.data), A.rows, A.cols, A.ld};
  }
  TEPHRA_DEVICE static Strip<T> strip(Part part) {
    return {view(shared().C[part]), first_column()};
  }

  /// In each part, the last row stands in for those past the end.
  TEPHRA_DEVICE void list_sources(Index b, int k, int later) const {
    const int own = simt::thread_index();
    if (own < k) {
      shared().targets[own] = pivots_.exist() ? pivots_.row(pivots_.of(b)[own]) : own;
    }
    for (int i = own; i < round_up(later, height); i += max_threads) {
      sources(lower)[i] = static_cast<Row>(lesser(i, later - 1));
    }
    simt::sync_block();
    if (own < Depth) {
      const auto move = Interchange::trace(shared().targets, k, lesser(own, k - 1));
      sources(upper)[own] = static_cast<Row>(move.source);
      if (move.displaces && own < k) {
        sources(lower)[move.target - k] = static_cast<Row>(move.displaced - k);
      }
    }
    simt::sync_block();
  }

  TEPHRA_DEVICE static void gather(Solution& U) {
    const Strip<T> C = strip(upper);
    TEPHRA_UNROLL
    for (int c = 0; c < Depth / height; ++c) {
      Rows rows;
      C.gather(height * c, rows, sources(upper));
      TEPHRA_UNROLL
      for (int n = 0; n < tiles; ++n) {
        U[c][n] = simt::convert<Wide>(rows[n]);
      }
    }
  }

  TEPHRA_DEVICE static void store(const Solution& U) {
    const Strip<T> C = strip(upper);
    TEPHRA_UNROLL
    for (int c = 0; c < Depth / height; ++c) {
      Rows rows;
      TEPHRA_UNROLL
      for (int n = 0; n < tiles; ++n) {
        rows[n] = simt::convert<T>(U[c][n]);
      }
      C.store(height * c, rows);
    }
  }

  /// Subtracts the product of a chunk's eight columns from 8 t on, with those rows of U.
  template <int First = 0>
  TEPHRA_DEVICE static void subtract(Sums& sums, const T* L, const Solution& U, int t) {
    simt::mma<First>(sums, U[t / tiles][t % tiles],
                     [=](int n, int j, int i) { return -L[8 * n + i + (8 * t + j) * pitch]; });
  }

  /// U = L11^-1 U.
  TEPHRA_DEVICE static void solve(Stream& stream, Solution& U, bool active) {
    simt::static_for<Depth / height>([&](auto chunk) {
      constexpr int c = decltype(chunk)::value;
      if (stream.top() >= 0) {
        return;
      }
      const T* const L = stream.next();
      if (!active) {
        return;
      }
      TEPHRA_UNROLL
      for (int t = 0; t < c * tiles; ++t) {
        subtract(U[c], L, U, t);
      }
      simt::static_for<tiles>([&](auto tile) {
        constexpr int n = decltype(tile)::value;
        constexpr int t = c * tiles + n;
        U[c][n] = simt::convert<Wide>(substitute(simt::convert<T>(U[c][n]), [=](int i, int j) {
          return L[8 * n + i + (8 * t + j) * pitch];
        }));
        if constexpr (n + 1 < tiles) {
          subtract<n + 1>(U[c], L, U, t);
        }
      });
    });
  }

  /// C2 -= L21 U.
  TEPHRA_DEVICE static void multiply(Stream& stream, const Solution& U, bool active) {
    TEPHRA_NO_UNROLL
    while (stream.top() < shared().C[lower].rows) {
      const int top = stream.top();
      const T* const L = stream.next();
      if (!active) {
        continue;
      }
      Rows rows;
      strip(lower).gather(top, rows, sources(lower));
      Sums change = {};
      TEPHRA_UNROLL
      for (int t = 0; t < Depth / 8; ++t) {
        subtract(change, L, U, t);
      }
      TEPHRA_UNROLL
      for (int n = 0; n < tiles; ++n) {
        rows[n] += simt::convert<T>(change[n]);
      }
      strip(lower).store(top, rows);
    }
  }

  Batch<T> panel_;
  Batch<T> C_;
  Pivots pivots_;
  int groups_;
};

}  // namespace

template <Scalar T>
void apply_panel_by_strips(Queue& queue, Batch<T> panel, Pivots pivots, Batch<T> C) {
  constexpr int shallow = std::same_as<T, double> ? 96 : update_depth<T>;
  if (panel.cols <= shallow) {
    StripUpdateKernel<T, shallow>::launch(queue, panel, pivots, C);
    return;
  }
  StripUpdateKernel<T, update_depth<T>>::launch(queue, panel, pivots, C);
}

#define TEPHRA_INSTANTIATE(T) \
  template void apply_panel_by_strips(Queue&, Batch<T>, Pivots, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
