// A block takes a group of columns of C. It gathers their pivot rows into shared memory, solves
// there for U, and then streams the rest of the group through tensor cores, once. A row that a
// pivot row displaces is read from where it was, so the interchanges write nothing themselves.
#include "magmablas/lu/update.hpp"

#include "magmablas/lu/interchanges.hpp"
#include "magmablas/lu/patch.hpp"
#include "magmablas/lu/substitute.hpp"

namespace tephra::lu {
namespace {

template <Scalar T>
class UpdateKernel {
 public:
  static constexpr int max_threads = 4 * simt::warp_size;
  static constexpr int min_blocks = is_complex<T> ? 2 : 4;

  /// Solves for U unless that has been done, and multiplies in `shape.slabs`, which may be none.
  static void launch(Queue& queue, Batch<T> panel, Pivots pivots, Batch<T> C, UpdateShape shape,
                     bool solves) {
    UpdateKernel kernel(panel, pivots, C, shape, solves);
    if (kernel.bytes() > queue.limits().shared_per_block) {
      kernel = UpdateKernel(panel, pivots, C, {32, shape.slabs}, solves);
    }
    simt::launch(queue, {C.count * kernel.groups_ * kernel.slabs_, max_threads, kernel.bytes()},
                 kernel);
  }

  TEPHRA_DEVICE void operator()() const {
    // Blocks that read the same rows of the panel are neighbours, so that they meet in the cache.
    const Index first = Index{simt::block_index() % groups_} * columns_;
    const int slab = simt::block_index() / groups_ % slabs_;
    const Index b = simt::block_index() / groups_ / slabs_;
    const Matrix<T> panel = simt::resolve(panel_, b);
    const Matrix<T> all = simt::resolve(C_, b);
    const Matrix<T> C = all.sub(0, first, all.rows, lesser<Index>(all.cols - first, columns_));
    const int k = static_cast<int>(lesser(panel.rows, panel.cols));
    if (k == 0 || C.cols <= 0) {
      return;
    }

    if (solves_) {
      fetch_triangle(panel, k, 0);
    }
    gather(C, k, b);
    if (solves_) {
      solve(panel, k, static_cast<int>(C.cols));
    }
    const auto store_u = [&] { for_own_columns(C, k, [&](int i, int c) { C(i, c) = U(i, c); }); };
    if (solves_ && !folds_) {
      store_u();
    }
    const Index top = k + slab * slab_rows_;
    const Index rows = lesser(C.rows - top, slab_rows_);
    multiply(panel.sub(top, 0, rows, k), C.sub(top, 0, rows, C.cols));
    if (folds_) {
      simt::sync_block();
      store_u();
    }
  }

 private:
  using Wide = simt::Wide<T>;
  using Fragment = simt::Fragment<T>;
  using Targets = int[update_depth<T>];

  static constexpr Index most_listed_rows = 4096;
  /// The blocks of L11 that are on chip at a time: all of half the depth.
  static constexpr int most_blocks = update_depth<T> / 16 * (update_depth<T> / 16 + 1) / 2;
  static constexpr int patch_width = is_complex<T> ? 16 : 32;

  UpdateKernel(Batch<T> panel, Pivots pivots, Batch<T> C, UpdateShape shape, bool solves)
      : panel_(panel),
        C_(C),
        pivots_(solves ? pivots : Pivots{}),
        solves_(solves),
        folds_(pivots_.exist() && shape.slabs > 0 && C.rows <= most_listed_rows),
        depth_(static_cast<int>(round_up<Index>(panel.cols, 8))),
        columns_(C.cols <= 32 ? 32 : shape.columns),
        pitch_(8 * columns_ + 4),
        groups_(narrow<int>(ceil_div<Index>(C.cols, columns_))),
        slabs_(greater(shape.slabs, 1)),
        slab_rows_(shape.slabs == 0
                       ? 0
                       : round_up<Index>(ceil_div<Index>(C.rows, shape.slabs), patch_height)) {
    while (1 << row_bits_ < depth_) {
      ++row_bits_;
    }
  }

  // Shared memory holds the rows that the pivots name, L11 and U in 8 by 8 blocks, and for each
  // later row the number, from 1, of the row that is displaced to it.
  TEPHRA_DEVICE static Targets& targets() { return simt::shared<Targets>(); }
  TEPHRA_DEVICE static T* blocks() { return reinterpret_cast<T*>(&targets() + 1); }
  TEPHRA_HOST_DEVICE static int blocks_above(int row) { return row * (row + 1) / 2; }
  /// Row `row` of the blocks of L11, while those from row `first` on are on chip.
  TEPHRA_DEVICE static T* triangle(int first, int row) {
    return blocks() + 64 * (blocks_above(row) - blocks_above(first));
  }
  TEPHRA_DEVICE static bool on_chip(int first, int row) {
    return blocks_above(row + 1) - blocks_above(first) <= most_blocks;
  }
  [[nodiscard]] TEPHRA_HOST_DEVICE int triangle_size() const {
    return solves_ ? 64 * lesser(blocks_above(depth_ / 8), int{most_blocks}) : 0;
  }
  [[nodiscard]] TEPHRA_DEVICE T& U(int i, int c) const {
    return blocks()[triangle_size() + (i >> 3) * pitch_ + (c >> 3) * 64 + in_block(i & 7, c & 7)];
  }
  [[nodiscard]] TEPHRA_HOST_DEVICE int elements() const {
    return triangle_size() + depth_ / 8 * pitch_;
  }
  [[nodiscard]] std::size_t bytes() const {
    const Index listed = folds_ ? round_up<Index>(C_.rows + patch_height, 4) : 0;
    return sizeof(Targets) + elements() * sizeof(T) + listed;
  }
  [[nodiscard]] TEPHRA_DEVICE unsigned char* origins() const {
    return reinterpret_cast<unsigned char*>(blocks() + elements());
  }
  /// Where a block keeps term k of row i of L11 or of column i of U: in the order of the lanes.
  TEPHRA_DEVICE static int in_block(int k, int i) { return 32 * (k & 1) + 4 * i + (k >> 1); }

  /// Each thread answers for one of the first rows, in every few columns.
  [[nodiscard]] TEPHRA_DEVICE int own_row() const {
    return simt::thread_index() & ((1 << row_bits_) - 1);
  }
  template <class Visit>
  TEPHRA_DEVICE void for_own_columns(const Matrix<T>& A, int rows, Visit visit) const {
    const int end = own_row() < rows ? static_cast<int>(A.cols) : 0;
    for (int c = simt::thread_index() >> row_bits_; c < end; c += max_threads >> row_bits_) {
      visit(own_row(), c);
    }
  }

  /// Starts to copy what lies below the diagonal of L11, in as many rows of blocks from `first` on
  /// as there is room for. The rest of those blocks is zero.
  TEPHRA_DEVICE void fetch_triangle(const Matrix<T>& panel, int k, int first) const {
    TEPHRA_NO_UNROLL
    for (int row = first; 8 * row < k && on_chip(first, row); ++row) {
      const int i = 8 * row + (simt::thread_index() & 7);
      TEPHRA_NO_UNROLL
      for (int j = simt::thread_index() >> 3; j < 8 * row + 8; j += max_threads / 8) {
        T& copy = triangle(first, row)[64 * (j >> 3) + in_block(j & 7, i & 7)];
        if (j < i && i < k) {
          simt::copy_async(copy, panel(i, j));
        } else {
          copy = T(0);
        }
      }
    }
  }

  /// Brings the k pivot rows into U, and sees to the rows that they displace.
  TEPHRA_DEVICE void gather(const Matrix<T>& C, int k, Index b) const {
    Interchange move{own_row(), 0, 0, false};
    if (pivots_.exist()) {
      if (simt::thread_index() < k) {
        targets()[simt::thread_index()] = pivots_.row(pivots_.of(b)[simt::thread_index()]);
      }
      for (int i = simt::thread_index(); folds_ && 4 * i < C.rows + patch_height;
           i += max_threads) {
        reinterpret_cast<unsigned*>(origins())[i] = 0;
      }
      simt::sync_block();
      move = Interchange::trace(targets(), k, own_row());
    }
    for_own_columns(C.sub(0, 0, depth_, columns_), depth_, [&](int i, int c) {
      if (i < k && c < C.cols) {
        simt::copy_async(U(i, c), C(move.source, c));
      } else {
        U(i, c) = T(0);
      }
    });

    // The displaced rows stay as they are until U is stored.
    if (folds_ && move.displaces && simt::thread_index() < k) {
      origins()[move.target - k] = static_cast<unsigned char>(move.displaced + 1);
    }
    simt::wait_copies();
    simt::sync_block();
    if (!folds_ && move.displaces) {
      move_row(C, move.displaced, move.target);
    }
  }

  TEPHRA_DEVICE void move_row(const Matrix<T>& C, int from, int to) const {
    constexpr int together = 8;
    const int step = max_threads >> row_bits_;
    TEPHRA_NO_UNROLL
    for (int c = simt::thread_index() >> row_bits_; c < C.cols; c += together * step) {
      T carried[together];
      TEPHRA_UNROLL
      for (int i = 0; i < together; ++i) {
        carried[i] = c + i * step < C.cols ? C(from, c + i * step) : T(0);
      }
      TEPHRA_UNROLL
      for (int i = 0; i < together; ++i) {
        if (c + i * step < C.cols) {
          C(to, c + i * step) = carried[i];
        }
      }
    }
  }

  /// U = L11^-1 U, by substitution.
  TEPHRA_DEVICE void solve(const Matrix<T>& panel, int k, int cols) const {
    int first = 0;
    TEPHRA_NO_UNROLL
    for (int row = 0; 8 * row < k; ++row) {
      if (!on_chip(first, row)) {
        first = row;
        simt::sync_block();
        fetch_triangle(panel, k, first);
        simt::wait_copies();
        simt::sync_block();
      }
      if (16 * simt::warp_index() < cols) {
        solve_rows(row, triangle(first, row));
      }
    }
    simt::sync_block();
  }

  /// One row of blocks, given that of L11. A warp holds 16 columns, transposed, and each lane reads
  /// only those elements of U that it writes.
  TEPHRA_DEVICE void solve_rows(int row, const T* L) const {
    T* const own = &U(Fragment::col(), 16 * simt::warp_index() + Fragment::row());
    const auto home = [&](int block, int h, int e) -> T& {
      return own[block * pitch_ + 64 * h + in_block(e, 0)];
    };
    const auto load = [&](int block) {
      return Fragment{
          {{home(block, 0, 0), home(block, 0, 1)}, {home(block, 1, 0), home(block, 1, 1)}}};
    };
    simt::Fragment<Wide> sum[1] = {simt::convert<Wide>(load(row))};
    for (int known = 0; known < row; ++known, L += 64) {
      simt::mma(sum, simt::convert<Wide>(load(known)),
                [=](int, int j, int i) { return -L[in_block(j, i)]; });
    }
    const Fragment x =
        substitute(simt::convert<T>(sum[0]), [=](int i, int j) { return L[in_block(j, i)]; });
    TEPHRA_UNROLL
    for (int i = 0; i < 4; ++i) {
      home(row, i / 2, i % 2) = x.at[i / 2][i % 2];
    }
  }

  /// C -= L U, a patch to a warp.
  TEPHRA_DEVICE void multiply(const Matrix<T>& L, const Matrix<T>& C) const {
    const int across = ceil_div(static_cast<int>(C.cols), patch_width);
    const int down = static_cast<int>(ceil_div<Index>(C.rows, patch_height));
    TEPHRA_NO_UNROLL
    for (int patch = simt::warp_index(); patch < across * down;
         patch += max_threads / simt::warp_size) {
      const int i = patch / across * patch_height;
      const int j = patch % across * patch_width;
      if (L.cols % 8 == 0 && i <= C.rows - patch_height && j <= C.cols - patch_width) {
        multiply_patch<true>(L, C, i, j);
      } else {
        multiply_patch<false>(L, C, i, j);
      }
    }
  }

  template <bool Whole>
  TEPHRA_DEVICE void multiply_patch(const Matrix<T>& L, const Matrix<T>& C, int i, int j) const {
    constexpr int N = patch_width / 8;
    Patch<T, Whole> left(L, i, 0);
    Fragment next[2];
    left.load(next);

    simt::Fragment<Wide> sum[2][N];
    Patch<T, Whole> before(C, i, j);
    int lift[4];
    TEPHRA_UNROLL
    for (int r = 0; r < 4; ++r) {
      const int row = i + 8 * r + Fragment::row();
      const int origin = folds_ ? origins()[row] : 0;
      lift[r] = origin == 0 ? 0 : static_cast<int>(L.cols) + row + 1 - origin;
    }
    TEPHRA_UNROLL
    for (int n = 0; n < N; ++n) {
      Fragment part[2];
      before.load(part, lift);
      sum[0][n] = simt::convert<Wide>(part[0]);
      sum[1][n] = simt::convert<Wide>(part[1]);
    }

    const T* upper = &U(0, j);
    TEPHRA_NO_UNROLL
    for (int rest = static_cast<int>(L.cols); rest > 0; rest -= 8, upper += pitch_) {
      const simt::Fragment<Wide> a[2] = {simt::convert<Wide>(next[0]),
                                         simt::convert<Wide>(next[1])};
      if (rest > 8) {
        left.load(next);
      }
      const auto b = [=](int n, int row, int col) { return -upper[64 * n + in_block(row, col)]; };
      simt::mma(sum[0], a[0], b);
      simt::mma(sum[1], a[1], b);
    }

    Patch<T, Whole> after(C, i, j);
    TEPHRA_UNROLL
    for (int n = 0; n < N; ++n) {
      after.store({simt::convert<T>(sum[0][n]), simt::convert<T>(sum[1][n])});
    }
  }

  Batch<T> panel_;
  Batch<T> C_;
  Pivots pivots_;
  bool solves_;
  bool folds_;  ///< Whether displaced rows are left for the product to pick up.
  int depth_;   ///< The rows of U, in whole blocks.
  int row_bits_ = 3;
  int columns_;
  int pitch_;  ///< Between rows of blocks of U, which start in different banks.
  int groups_;
  int slabs_;
  Index slab_rows_;
};

}  // namespace

template <Scalar T>
void apply_panel(Queue& queue, UpdateShape shape, Batch<T> panel, Pivots pivots, Batch<T> C) {
  // Slabs cannot each solve for themselves: they would gather rows that others overwrite.
  const bool at_once = shape.slabs == 1;
  if (!at_once) {
    UpdateKernel<T>::launch(queue, panel, pivots, C, {32, 0}, true);
  }
  UpdateKernel<T>::launch(queue, panel, pivots, C, shape, at_once);
}

#define TEPHRA_INSTANTIATE(T) \
  template void apply_panel(Queue&, UpdateShape, Batch<T>, Pivots, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::lu
