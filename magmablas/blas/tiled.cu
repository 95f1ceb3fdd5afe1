// A block to a tile of C. One pair of factor tiles arrives while the other is multiplied, and the
// blocks that share a multiprocessor hide each other's passes over C.
#include "magmablas/blas/factor_tile.hpp"
#include "magmablas/blas/product.hpp"
#include "magmablas/blas/slices.hpp"
#include "magmablas/simt/outer_product.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::blas {
namespace {

template <Scalar T, Tiling L>
struct TiledKernel {
  static constexpr int max_threads = L.warps() * simt::warp_size;
  static constexpr int sum_registers = L.rows * L.cols / 16 * (is_complex<T> ? 2 : 1);
  static constexpr int resident_warps = sum_registers <= 32 ? 20 : sum_registers <= 64 ? 16 : 8;
  // Some cards hold no more than 16 blocks.
  static constexpr int min_blocks = lesser(resident_warps / L.warps(), 16);
  static constexpr int M = L.rows / 16;
  static constexpr int N = L.cols / 8;
  using Sums = simt::Fragment<simt::Wide<T>>[M][N];

  struct Stage {
    FactorTile<T, L.height(), max_threads> a;
    FactorTile<T, L.width(), max_threads> b;
  };
  using Shared = Stage[2];

  Product<T> product;
  Index first_matrix;
  unsigned tiles_down;
  unsigned tiles_across;

  TEPHRA_DEVICE void operator()() const {
    const auto block = static_cast<unsigned>(simt::block_index());
    const Index top = Index{block % tiles_down} * L.height();
    const Index left = Index{block / tiles_down % tiles_across} * L.width();
    const Index matrix = first_matrix + block / tiles_down / tiles_across;
    if (!meets_triangle(top, left, L.height(), L.width())) {
      return;
    }
    const Matrix<T> A = simt::resolve(product.A, matrix);
    const Matrix<T> B = simt::resolve(product.B, matrix);
    const Matrix<T> C = simt::resolve(product.C, matrix);
    const bool deep_a = product.op_a != Op::none;
    const bool deep_b = product.op_b == Op::none;
    const int k =
        static_cast<int>(product.terms(lesser(deep_a ? A.rows : A.cols, deep_b ? B.rows : B.cols)));
    if (top >= C.rows || left >= C.cols || product.is_idle(k)) {
      return;
    }

    const Index i = top + warp_row();
    const Index j = left + warp_col();
    const bool busy = i < C.rows && j < C.cols && meets_triangle(i, j, L.rows, L.cols);
    const Matrix<T> own =
        C.sub(i, j, lesser<Index>(C.rows - i, L.rows), lesser<Index>(C.cols - j, L.cols));
    Sums sums = {};
    accumulate(sums, Band<T>::of(A, deep_a, top, L.height()),
               Band<T>::of(B, deep_b, left, L.width()), k, busy);
    if (busy) {
      finish(sums, k, own, static_cast<int>(greater<Index>(-L.cols, lesser<Index>(j - i, L.rows))));
    }
  }

 private:
  TEPHRA_DEVICE static int warp_row() { return simt::warp_index() % L.down * L.rows; }
  TEPHRA_DEVICE static int warp_col() { return simt::warp_index() / L.down * L.cols; }

  [[nodiscard]] TEPHRA_DEVICE bool meets_triangle(Index i, Index j, int rows, int cols) const {
    return is_in(product.uplo, i + rows - 1, j) || is_in(product.uplo, i, j + cols - 1);
  }

  TEPHRA_DEVICE void accumulate(Sums& sums, Band<T> a, Band<T> b, int k, bool busy) const {
    constexpr int depth = tile_depth<T>;
    auto& stages = simt::shared<Shared>();
    // A round starts the copy of the piece `ahead`, and multiplies the piece before it.
    int ready = 0;
    TEPHRA_NO_UNROLL
    for (int ahead = k, next = 0; ahead > 0 || ready > 0; ahead -= depth, next ^= 1) {
      if (ready > 0) {
        simt::wait_copies();
        simt::sync_block();
      }
      if (ahead > 0) {
        stages[next].a.fetch(a, ahead);
        stages[next].b.fetch(b, ahead);
      }
      const Stage& stage = stages[next ^ 1];
      TEPHRA_UNROLL
      for (int l = 0; l < depth; l += 8) {
        if (busy && l < ready) {
          simt::add_product(sums,
                            stage.a.reader(a.deep, product.op_a == Op::adjoint, warp_row(), l),
                            stage.b.reader(b.deep, product.op_b == Op::adjoint, warp_col(), l));
        }
      }
      ready = ahead;
    }
  }

  /// C is the warp's own part. The diagonal crosses its first column in row `diagonal`.
  TEPHRA_DEVICE void finish(const Sums& sums, int k, const Matrix<T>& C, int diagonal) const {
    // The compiler cannot move a load past a store, so loads are grouped by hand.
    constexpr int group = greater(1, lesser(N, 32 / static_cast<int>(sizeof(T)) / M));
    const int row = simt::Fragment<T>::row();
    const int col = simt::Fragment<T>::col();
    const auto for_each_in_group = [&](int first, auto visit) {
      TEPHRA_UNROLL
      for (int c = 0; c < 2 * group; ++c) {
        const int j = 8 * (first + c / 2) + col + c % 2;
        const int begin = product.uplo == Uplo::lower ? diagonal + j : 0;
        const int limit = product.uplo == Uplo::upper ? diagonal + j + 1 : L.rows;
        const int end = j < C.cols ? lesser(limit, static_cast<int>(C.rows)) : 0;
        T* const column = &C(row, j);
        TEPHRA_UNROLL
        for (int r = 0; r < 2 * M; ++r) {
          const int i = 8 * r + row;
          visit(r, c, i >= begin && i < end, i == diagonal + j, column[8 * r]);
        }
      }
    };
    TEPHRA_UNROLL
    for (int first = 0; first < N; first += group) {
      T old[2 * M][2 * group];
      for_each_in_group(first, [&](int r, int c, bool inside, bool /*on_diagonal*/, T& home) {
        old[r][c] = inside && product.reads_c() ? home : T(0);
      });
      for_each_in_group(first, [&](int r, int c, bool inside, bool on_diagonal, T& home) {
        const T sum = simt::convert<T>(sums[r / 2][first + c / 2].at[r % 2][c % 2]);
        const T result = product.combine(sum, k, old[r][c], on_diagonal);
        if (inside) {
          home = result;
        }
      });
    }
  }
};

}  // namespace

template <Scalar T>
void multiply_tiled(Queue& queue, int tiling, const Product<T>& product) {
  simt::with_variant<tilings<T>.size()>(tiling, [&](auto index) {
    constexpr Tiling layout = tilings<T>[decltype(index)::value];
    using Kernel = TiledKernel<T, layout>;
    const auto down = narrow<unsigned>(ceil_div<Index>(product.rows(), layout.height()));
    const auto across = narrow<unsigned>(ceil_div<Index>(product.cols(), layout.width()));
    const Index tiles = Index{down} * across;
    for (const auto [first, count] : slices(product.C.count, tiles)) {
      simt::launch(queue, {count * tiles, Kernel::max_threads, sizeof(typename Kernel::Shared)},
                   Kernel{product, first, down, across});
    }
  });
}

#define TEPHRA_INSTANTIATE(T) template void multiply_tiled(Queue&, int, const Product<T>&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::blas
