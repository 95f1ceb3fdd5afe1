// Three launches: G = A^H A by slabs of rows, the steps on the top square, and the rest of V.
#include "magmablas/qr/gram_panel.hpp"

#include "magmablas/common/chunk.hpp"
#include "magmablas/qr/gram.hpp"
#include "magmablas/qr/operands.hpp"
#include "magmablas/qr/slab.hpp"
#include "magmablas/qr/top_square.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::qr {
namespace {

/// What all three kernels are given. The first and the last have a block for each slab.
template <Scalar T>
struct Panels {
  Batch<T> A;
  Batch<Precise<T>> W;
  Info* cols_of;
  int slab_rows;
  int slabs;

  /// Of a matrix that may be shorter than the batch's.
  [[nodiscard]] TEPHRA_DEVICE Slab slab(int block, Index rows) const {
    const int first = block % slabs * slab_rows;
    return {first, first + lesser(slab_rows, static_cast<int>(rows) - first)};
  }
};

/// The upper triangle of G for each slab. G is cut into squares of 16, of which warp w takes
/// (w, w), (w, w + 1) and so on round, until every square or its mirror image has been taken.
template <Scalar T, int Width>
struct ProductsKernel : Panels<T> {
  using P = Precise<T>;
  using Fragment = simt::Fragment<P>;
  using Square = Fragment[2];
  static constexpr int warps = Width / 16;
  static constexpr int squares = warps / 2 + 1;
  static constexpr int max_threads = warps * simt::warp_size;
  static constexpr int min_blocks = (is_complex<T> ? 8 : 16) / warps;
  static constexpr int height = is_complex<T> ? 16 : 32;
  static constexpr int ld = height + (sizeof(T) == 16 ? 1 : 8);

  struct Shared {
    alignas(16) T chunks[2][Width * ld];
  };

  TEPHRA_DEVICE void operator()() const {
    auto& chunks = simt::shared<Shared>().chunks;
    const Matrix<T> panel = simt::resolve(this->A, simt::block_index() / this->slabs);
    const auto [first, last] = this->slab(simt::block_index(), panel.rows);

    Square sums[squares] = {};
    if (first < last) {
      Chunk<T, height, Width, ld>::fetch(chunks[0], panel, first, false);
    }
    TEPHRA_NO_UNROLL
    for (int top = first, turn = 0; top < last; top += height, turn ^= 1) {
      simt::wait_copies();
      simt::sync_block();
      if (top + height < last) {
        Chunk<T, height, Width, ld>::fetch(chunks[turn ^ 1], panel, top + height, false);
      }
      TEPHRA_NO_UNROLL
      for (int i = 0; i < height; i += 16) {
        add(chunks[turn] + i, sums);
      }
    }
    store(simt::resolve(this->W, simt::block_index()).data, sums);
  }

 private:
  TEPHRA_DEVICE static bool takes(int s) { return 2 * s < warps || simt::warp_index() < s; }
  TEPHRA_DEVICE static int first_col(int s) { return (simt::warp_index() + s) % warps * 16; }

  /// Adds the products over 16 rows. Unless the sums are wider than T, these are summed by
  /// themselves, since one long chain of additions would gather more error.
  TEPHRA_DEVICE static void add(const T* rows, Square (&sums)[squares]) {
    const T* const own = rows + Fragment::col() + (first_col(0) + Fragment::row()) * ld;
    Fragment adjoint[2];
    TEPHRA_UNROLL
    for (int e = 0; e < 8; ++e) {
      adjoint[e / 4].at[e / 2 % 2][e % 2] =
          conj(simt::convert<P>(own[e / 4 * 8 + e % 2 + e / 2 % 2 * 8 * ld]));
    }
    TEPHRA_UNROLL
    for (int s = 0; s < squares; ++s) {
      if (takes(s)) {
        constexpr bool apart = std::is_same_v<T, P>;
        const T* const other = rows + first_col(s) * ld;
        Square part = {};
        TEPHRA_UNROLL
        for (int k = 0; k < 2; ++k) {
          simt::mma(apart ? part : sums[s], adjoint[k], [=](int n, int i, int j) {
            return simt::convert<P>(other[(8 * k + i) + (8 * n + j) * ld]);
          });
        }
        if constexpr (apart) {
          sums[s][0] += part[0];
          sums[s][1] += part[1];
        }
      }
    }
  }

  TEPHRA_DEVICE static void store(P* G, const Square (&sums)[squares]) {
    TEPHRA_UNROLL
    for (int s = 0; s < squares; ++s) {
      const bool mirrored = first_col(s) < first_col(0);
      TEPHRA_UNROLL
      for (int e = 0; e < 8; ++e) {
        const int i = first_col(0) + Fragment::row() + e / 2 % 2 * 8;
        const int j = first_col(s) + Fragment::col() + e / 4 * 8 + e % 2;
        const P sum = sums[s][e / 4].at[e / 2 % 2][e % 2];
        if (takes(s)) {
          G[mirrored ? j + i * Width : i + j * Width] = mirrored ? conj(sum) : sum;
        }
      }
    }
  }
};

/// Decides for each panel, and leaves the system for the rest of V in its first matrix of W.
template <Scalar T, int Width>
struct TopKernel : Panels<T> {
  using Shared = TopSquare<T, Width>::Shared;
  static constexpr int max_threads = TopSquare<T, Width>::threads;
  static constexpr int min_blocks = (is_complex<T> ? 256 : 512) / max_threads;

  Batch<T> tau;

  TEPHRA_DEVICE void operator()() const {
    const Index b = simt::block_index();
    const Matrix<T> panel = simt::resolve(this->A, b);
    TopSquare<T, Width> square(panel, this->W, b * this->slabs, this->slabs);
    const bool factored = square.factor();
    if (factored) {
      square.store(simt::resolve(tau, b).data, simt::resolve(this->W, b * this->slabs));
    }
    if (simt::thread_index() == 0) {
      this->cols_of[b] = factored ? 0 : static_cast<Info>(this->A.first_col + panel.cols);
    }
  }
};

/// V below the top square, 16 rows to a warp.
template <Scalar T, int Width>
struct RestKernel : Panels<T> {
  using P = Precise<T>;
  using Shared = Gram<P, Width>;
  static constexpr int max_threads = 4 * simt::warp_size;
  static constexpr int min_blocks = 4;

  TEPHRA_DEVICE void operator()() const {
    // Backwards, to meet first what the products left in the cache.
    const int block = static_cast<int>(this->A.count) * this->slabs - 1 - simt::block_index();
    const Index b = block / this->slabs;
    if (this->cols_of[b] != 0) {
      return;
    }
    const Matrix<T> panel = simt::resolve(this->A, b);
    const Matrix<P> system = simt::resolve(this->W, b * this->slabs);
    Shared& gram = simt::shared<Shared>();
    gram.fetch(system, &system(0, Width), panel.cols);
    simt::wait_copies();
    simt::sync_block();
    gram.invert_diagonal();
    simt::sync_block();

    const Matrix<T> rest = panel.tail(panel.cols, 0);
    const auto [first, last] = this->slab(block, rest.rows);
    TEPHRA_NO_UNROLL
    for (Index top = first + 16 * simt::warp_index(); top < last; top += max_threads / 2) {
      const AdjointStrip<T> strip(rest, top);
      simt::Fragment<T> rows[Width / 8];
      simt::Fragment<P> precise[Width / 8];
      strip.load(0, rows);
      TEPHRA_UNROLL
      for (int n = 0; n < Width / 8; ++n) {
        precise[n] = simt::convert<P>(rows[n]);
      }
      gram.template solve<true>(precise);
      TEPHRA_UNROLL
      for (int n = 0; n < Width / 8; ++n) {
        rows[n] = simt::convert<T>(precise[n]);
      }
      strip.store(0, rows);
    }
  }
};

template <class Kernel>
void run_blocks(Queue& queue, Index blocks, const Kernel& kernel) {
  simt::launch(queue, {blocks, Kernel::max_threads, sizeof(typename Kernel::Shared)}, kernel);
}

}  // namespace

template <Scalar T>
void geqrf_gram(Queue& queue, Batch<T> A, Batch<T> tau, Batch<Precise<T>> W, Info* cols_of) {
  const int rows =
      narrow<int>(A.rows + Slab::granule) - Slab::granule;  // The last chunk overhangs.
  const int slab_rows =
      round_up(static_cast<int>(ceil_div(A.rows, W.count / A.count)), Slab::granule);
  const int slabs = static_cast<int>(ceil_div<Index>(rows, slab_rows));
  simt::with_variant<gram_widths<T>.size()>(gram_variant<T>(A.rows, A.cols), [&](auto index) {
    constexpr int width = gram_widths<T>[decltype(index)::value];
    const Panels<T> panels{A, W, cols_of, slab_rows, slabs};
    run_blocks(queue, A.count * slabs, ProductsKernel<T, width>{panels});
    run_blocks(queue, A.count, TopKernel<T, width>{panels, tau});
    run_blocks(queue, A.count * slabs, RestKernel<T, width>{panels});
  });
}

#define TEPHRA_INSTANTIATE(T) \
  template void geqrf_gram(Queue&, Batch<T>, Batch<T>, Batch<Precise<T>>, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
