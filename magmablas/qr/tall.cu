// Warps are stacked on one another, so a sum over a column crosses a barrier. A step makes do with
// one: it takes the products of column j, not yet normalised, with itself and with all later
// columns at once, and every warp then derives the reflector for itself.
#include "magmablas/qr/tall.hpp"

#include "magmablas/common/tile.hpp"
#include "magmablas/qr/householder.hpp"
#include "magmablas/simt/reduce.hpp"
#include "magmablas/simt/variant.hpp"

namespace tephra::qr {
namespace {

/// L is the layout of one warp.
template <Scalar T, Layout L>
class TallKernel {
  static_assert(L.threads() == simt::warp_size && L.cols <= L.down && L.across <= L.down);
  static_assert(L.height() >= L.width(), "the diagonal stays in the first warp");

 public:
  static constexpr int max_threads = tall_max_warps * simt::warp_size;
  static constexpr int min_blocks = blocks_that_fit<T>(L, max_threads);

  static void launch(Queue& queue, Batch<T> A, Batch<T> tau, Info* info) {
    const int stacked = static_cast<int>(ceil_div<Index>(A.rows, L.height()));
    const int cluster = ceil_div(stacked, tall_max_warps);
    const int warps = ceil_div(stacked, cluster);
    simt::launch(queue, {A.count * cluster, warps * simt::warp_size, sizeof(Shared), cluster},
                 TallKernel(A, tau, info, cluster, warps));
  }

  TEPHRA_DEVICE void operator()() const {
    const int b = simt::block_index() / cluster_;
    const int rank = simt::block_index() % cluster_;
    const int lane = simt::lane_index();
    const int level = rank * warps_ + simt::warp_index();

    if (level == 0 && lane == 0 && info_ != nullptr) {
      info_[b] = 0;
    }
    const Matrix<T> A = simt::resolve(A_, b);
    if (A.cols == 0) {
      return;
    }
    Tile<T, L> tile;
    tile.load(A, level * L.height() + lane % L.down - slide_, lane / L.down - slide_);

    Thread self{.rank = rank, .on_top = level == 0};
    prepare_exchanges();
    if (cluster_ > 1) {
      simt::sync_cluster();  // No block may be written to before it has started.
    }

    const int steps = static_cast<int>(lesser<Index>(reflectors_, lesser(A.rows, A.cols)));
    simt::static_for<L.cols>([&](auto slot) {
      constexpr int C = decltype(slot)::value;
      const int end = lesser((C + 1) * L.across - slide_, steps);
      TEPHRA_NO_UNROLL
      for (int j = greater(C * L.across - slide_, 0); j < end; ++j) {
        eliminate<C>(tile, self, j, static_cast<int>(A.cols));
      }
      tile.store(A, C);
    });

    const int column = tile.col(lane % L.cols);
    if (self.on_top && lane % L.down < L.cols && column >= 0 &&
        column < lesser(lesser(A.rows, A.cols), tau_.rows)) {
      simt::resolve(tau_, b)(column, 0) = self.tau;
    }
  }

 private:
  /// Each lane answers for one column, that of its slot `lane % L.cols`, in the sums and in tau.
  struct Thread {
    int rank;
    bool on_top;
    int exchanges = 0;
    T tau = T(0);
  };

  /// What the warps, and then the blocks, tell each other. Columns are in the order of place().
  struct Exchange {
    T of_warp[tall_max_warps][L.width()];
    simt::Pack<T, L.cols> pivot_row[L.across];
    T of_block[tall_max_cluster][L.width()];
    T pivots_of_first_block[L.width()];
    simt::Inbox inbox;
  };
  /// Used in turns, so that a fast warp can write the next while a slow one reads this.
  struct Shared {
    Exchange exchange[2];
  };

  /// Of a lane's own column.
  struct Sums {
    T dot;    ///< With column j, below row j.
    T pivot;  ///< Its element in row j.
  };

  TallKernel(Batch<T> A, Batch<T> tau, Info* info, int cluster, int warps)
      : A_(A),
        tau_(tau),
        info_(info),
        cluster_(cluster),
        warps_(warps),
        slide_(slide(Index{cluster} * warps * L.height(), L.width(), A.rows, A.cols)),
        reflectors_(static_cast<int>(reflector_count<T>(A.rows, tau.rows))) {}

  TEPHRA_DEVICE static int place() {
    return simt::lane_index() / L.down * L.cols + simt::lane_index() % L.cols;
  }

  /// Zeroes the terms that no warp or block will write, so that sums can have a fixed length.
  TEPHRA_DEVICE void prepare_exchanges() const {
    if (simt::warp_index() == 0 && simt::lane_index() < L.width()) {
      for (Exchange& exchange : simt::shared<Shared>().exchange) {
        if (simt::lane_index() == 0 && cluster_ > 1) {
          exchange.inbox.open();
        }
        TEPHRA_NO_UNROLL
        for (int w = warps_; w < tall_max_warps; ++w) {
          exchange.of_warp[w][simt::lane_index()] = T(0);
        }
        TEPHRA_NO_UNROLL
        for (int rank = cluster_; rank < tall_max_cluster; ++rank) {
          exchange.of_block[rank][simt::lane_index()] = T(0);
        }
      }
    }
  }

  template <int N>
  TEPHRA_DEVICE static T add_up(const T (&terms)[N][L.width()]) {
    T sums[N];
    TEPHRA_UNROLL
    for (int i = 0; i < N; ++i) {
      sums[i] = terms[i][place()];
    }
    TEPHRA_UNROLL
    for (int i = N - 1; i > 0; --i) {
      sums[(i - 1) / 2] += sums[i];
    }
    return sums[0];
  }

  /// Sums x^H A over the whole panel, and fetches row j.
  template <int C>
  TEPHRA_DEVICE Sums exchange_sums(const Tile<T, L>& tile, const T (&x)[L.rows], Thread& self,
                                   int j) const {
    constexpr int pivot_slot = C * L.across / L.down;
    Exchange& exchange = simt::shared<Shared>().exchange[self.exchanges & 1];
    const int delivery = self.exchanges++ >> 1;
    const bool speaks = simt::lane_index() % L.down < L.cols;

    if (tile.row(pivot_slot) == j) {
      simt::Pack<T, L.cols> row;
      TEPHRA_UNROLL
      for (int c = 0; c < L.cols; ++c) {
        row.at[c] = c < C ? T(0) : tile.at[pivot_slot][c];
      }
      exchange.pivot_row[simt::lane_index() / L.down] = row;
    }
    T dots[L.cols];
    tile.template dot<C, 0>(x, dots);
    const T of_warp = simt::scatter_sums<L.down, C>(dots);
    if (speaks) {
      exchange.of_warp[simt::warp_index()][place()] = of_warp;
    }
    simt::sync_block();
    const T of_block = add_up(exchange.of_warp);
    const auto& pivots = exchange.pivot_row[simt::lane_index() / L.down].at;
    if (cluster_ == 1) {
      return {of_block, pivots[simt::lane_index() % L.cols]};
    }

    T& pivot = exchange.pivots_of_first_block[place()];
    TEPHRA_NO_UNROLL
    for (int to = simt::warp_index(); to < cluster_ && speaks; to += warps_) {
      simt::send(exchange.inbox, to, exchange.of_block[self.rank][place()], of_block);
      if (self.rank == 0) {
        simt::send(exchange.inbox, to, pivot, pivots[simt::lane_index() % L.cols]);
      }
    }
    exchange.inbox.receive((cluster_ + 1) * static_cast<int>(sizeof exchange.of_block[0]),
                           delivery);
    return {add_up(exchange.of_block), pivot};
  }

  /// Zeroes column j, which is in slot C, below the diagonal.
  template <int C>
  TEPHRA_DEVICE void eliminate(Tile<T, L>& tile, Thread& self, int j, int columns) const {
    const int lane = simt::lane_index();
    const int owner = (j + slide_ - C * L.across) * L.down;  // The first lane in column j.
    const bool owns = L.across == 1 || tile.col(C) == j;
    const int column = tile.col(lane % L.cols);

    // The products are right unless one of them left the safe range. Then column j is scaled by
    // 2^e to a norm near 1, in two attempts if even its norm is unknown, and they are taken again.
    T x[L.rows];
    Sums sums;
    Reflector<T> h;
    TEPHRA_NO_UNROLL
    for (int attempt = 0, e = 0;;) {
      TEPHRA_UNROLL
      for (int r = 0; r < L.rows; ++r) {
        x[r] = L.across == 1 ? tile.at[r][C] : simt::shuffle(tile.at[r][C], owner + lane % L.down);
        x[r] = tile.template below<C>(r, j) ? x[r] : T(0);
      }
      sums = exchange_sums<C>(tile, x, self, j);
      const Real<T> squares = simt::shuffle(real(sums.dot), owner + C);
      const T alpha = simt::shuffle(sums.pivot, owner + C);
      h = reflector(alpha, squares);

      const bool doubtful = column > j && column < columns && !in_safe_range(sums.dot);
      if (!simt::any(doubtful || attempt > 0 || !is_safe(alpha, squares))) [[likely]] {
        break;
      }
      if (attempt == 2 || (attempt == 1 && squares == 0)) {
        h = scaled_reflector(alpha, squares, e);
        break;
      }
      const bool norm_known = attempt == 1 || in_safe_range(squares);
      const int step = norm_known ? -simt::exponent(squares) / 2 - 1 : rescue_exponent(squares);
      tile.template scale_below<C, 0>(j, simt::power_of_two<Real<T>>(owns ? step : 0));
      e += step;
      attempt = norm_known ? 2 : 1;
    }

    if (column == j) {
      self.tau = h.tau;
    }
    const T factor = -conj(h.tau) * mul_add(conj(h.scale), sums.dot, sums.pivot);
    T w[L.cols];
    TEPHRA_UNROLL
    for (int c = L.across == 1 ? C + 1 : C; c < L.cols; ++c) {
      w[c] = simt::shuffle(factor, (lane & -L.down) + c);
    }
    TEPHRA_UNROLL
    for (int r = 0; r < L.rows; ++r) {
      const bool diagonal = tile.template on_diagonal<C>(r, j);
      x[r] = diagonal ? T(1) : x[r] * h.scale;
      if (owns && (diagonal || tile.template below<C>(r, j))) {
        tile.at[r][C] = diagonal ? T(h.beta) : x[r];
      }
    }
    tile.template update<C, 0>(j, x, w);
  }

  Batch<T> A_;
  Batch<T> tau_;
  Info* info_;
  int cluster_;
  int warps_;
  int slide_;
  int reflectors_;
};

}  // namespace

template <Scalar T>
void geqrf_tall(Queue& queue, int variant, Batch<T> A, Batch<T> tau, Info* info) {
  simt::with_variant<tall_layouts<T>.size()>(variant, [&](auto index) {
    TallKernel<T, tall_layouts<T>[decltype(index)::value]>::launch(queue, A, tau, info);
  });
}

#define TEPHRA_INSTANTIATE(T) template void geqrf_tall(Queue&, int, Batch<T>, Batch<T>, Info*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
