#include "src/qr/gels.hpp"

#include <algorithm>

#include "control/runtime/workspace.hpp"
#include "magmablas/auxiliary/pointers.hpp"
#include "magmablas/common/survivors.hpp"
#include "magmablas/qr/rescale.hpp"
#include "magmablas/qr/trade.hpp"
#include "src/blas/blas.hpp"
#include "src/common/workspace_limit.hpp"
#include "src/qr/geqrf.hpp"
#include "src/qr/q.hpp"

namespace tephra::qr {
namespace {

/// The QR of a tall A, or of the adjoint of a wide one, which is its LQ. The kernels want
/// reflectors in columns, so the rows of a wide A are copied, a panel of `width` at a time. A width
/// of 0 leaves no room for a row. Then each in turn trades places with the first column of B.
template <Scalar T>
class Factors {
 public:
  /// With room to apply op(Q) to B.
  Factors(Queue& queue, Arena& arena, Batch<T> A, Index width, Op op, Batch<T> B)
      : queue_(queue),
        A_(A),
        op_(op),
        trades_(width == 0),
        width_(trades_ ? 1 : width),
        copy_(trades_ ? B
                      : Batch<T>::packed(arena.take<T>(wide() ? A.cols * width * A.count : 0),
                                         A.cols, width, A.count)),
        tau_(Batch<T>::packed(arena.take<T>(order() * A.count), order(), 1, A.count)),
        cols_of_(arena.take<Info>(trades_ ? A.count : 0)),
        rest_(arena.take<std::byte>(static_cast<Index>(bytes_for_steps(B)))) {}

  void factor(Info* info) {
    for (const auto [j, jb] : Blocks{order(), width_}) {
      const Batch<T> V = fetch(j, jb);
      geqrf(queue_, V, tau_.sub(j, 0, jb, 1), info, rest_);
      if (wide()) {
        unmqr(queue_, Side::right, Op::none, V, tau_.sub(j, 0, jb, 1), A_.tail(j + jb, j), rest_);
        put_back(j, jb);
      }
    }
  }

  /// B = op(Q) B, where B shows only the matrices whose `info` is 0.
  void apply(Batch<T> B, const Info* info) {
    const Index panels = ceil_div(order(), width_);
    for (Index i = 0; i < panels; ++i) {
      const Index j = (op_ == Op::none ? panels - 1 - i : i) * width_;
      const Index jb = lesser(width_, order() - j);
      const Batch<T> V = fetch(j, jb);
      const Batch<T> tau = tau_.sub(j, 0, jb, 1);
      unmqr(queue_, Side::left, op_, V, tau, in_place(B, j), rest_);
      if (trades_) {
        unmqr(queue_, Side::right, op_ == Op::none ? Op::adjoint : Op::none, V, tau,
              survivors(queue_, rows(j, jb), info, cols_of_), rest_);
        put_back(j, jb);
      }
    }
  }

 private:
  [[nodiscard]] bool wide() const { return A_.rows < A_.cols; }
  [[nodiscard]] Index order() const { return lesser(A_.rows, A_.cols); }

  [[nodiscard]] Batch<T> rows(Index j, Index jb) const { return A_.sub(j, j, jb, A_.cols - j); }
  [[nodiscard]] Batch<T> panel(Index j, Index jb) const {
    return wide() ? copy_.sub(j, 0, A_.cols - j, jb) : A_;
  }
  /// What the panel acts on and B still holds.
  [[nodiscard]] Batch<T> in_place(Batch<T> B, Index j) const { return B.tail(j, trades_ ? 1 : 0); }

  Batch<T> fetch(Index j, Index jb) {
    if (trades_) {
      trade(queue_, rows(j, jb), panel(j, jb));
    } else if (wide() && copied_ != j) {
      blas::transpose(queue_, Op::adjoint, rows(j, jb), panel(j, jb));
      copied_ = j;
    }
    return panel(j, jb);
  }

  void put_back(Index j, Index jb) {
    if (trades_) {
      trade(queue_, rows(j, jb), panel(j, jb));
    } else {
      blas::transpose(queue_, Op::adjoint, panel(j, jb), rows(j, jb));
    }
  }

  [[nodiscard]] std::size_t bytes_for_steps(Batch<T> B) const {
    const DeviceLimits* device = limits_of(queue_);
    std::size_t most = 0;
    for (const auto [j, jb] : Blocks{order(), width_}) {
      const Batch<T> V = panel(j, jb);
      const auto from_right = [&](bool needed, Batch<T> C) {
        return needed ? unmqr_workspace(device, Side::right, Op::none, V, C) : 0;
      };
      most = std::max({most, geqrf_workspace<T>(device, V.rows, jb, V.count),
                       unmqr_workspace(device, Side::left, op_, V, in_place(B, j)),
                       from_right(wide(), A_.tail(j + jb, j)), from_right(trades_, rows(j, jb))});
    }
    return most;
  }

  Queue& queue_;
  Batch<T> A_;
  Op op_;
  bool trades_;
  Index width_;
  Batch<T> copy_;
  Index copied_ = -1;  ///< The first row of the panel that `copy_` holds.
  Batch<T> tau_;
  Info* cols_of_;
  std::byte* rest_;
};

/// One round of matrices, with its workspace.
template <Scalar T>
class Round {
 public:
  Round(Queue& queue, Arena& arena, Op op, Batch<T> A, Batch<T> B, Index width)
      : queue_(queue),
        op_(op),
        A_(A),
        B_(B),
        overdetermined_((op == Op::none) == (A.rows >= A.cols)),
        factors_(queue, arena, A, width, overdetermined_ ? Op::adjoint : Op::none, B),
        levels_(arena.take<Level>(2 * A.count)),
        widths_(arena.take<Info>(A.count)) {}

  /// With the tall one of A and A^H factored as Q R, X = R^-1 Q^H B has the least residual in
  /// Q R X = B, and X = Q R^-H B is the least solution of (Q R)^H X = B.
  void solve(Info* info) {
    const Index n = lesser(A_.rows, A_.cols);
    const Index given = overdetermined_ ? B_.rows : n;
    const Index solved = overdetermined_ ? n : B_.rows;
    const Batch<T> triangle = A_.sub(0, 0, n, n);
    const Uplo uplo = A_.rows >= A_.cols ? Uplo::upper : Uplo::lower;
    Level* const of_a = levels_;
    Level* const of_b = levels_ + A_.count;

    clear_info(queue_, levels_, 2 * A_.count);
    find_levels(queue_, A_, of_a);
    find_levels(queue_, B_.sub(0, 0, given, B_.cols), of_b);
    rescale(queue_, Uplo::full, A_, of_a, nullptr);
    factors_.factor(info);
    find_zero_pivots(queue_, triangle, info);

    const Batch<T> B = survivors(queue_, B_, info, widths_);
    rescale(queue_, Uplo::full, B.sub(0, 0, given, B.cols), of_b, nullptr);
    if (overdetermined_) {
      factors_.apply(B, info);
    }
    // Whichever side the triangle is stored on, it is applied as the matrix is.
    blas::trsm(queue_, Side::left, uplo, op_, Diag::non_unit, T(1), triangle,
               B.sub(0, 0, n, B.cols));
    if (!overdetermined_) {
      blas::laset(queue_, Uplo::full, T(0), T(0), B.tail(n, 0));
      factors_.apply(B, info);
    }

    rescale(queue_, Uplo::full, B.sub(0, 0, solved, B.cols), of_a, of_b);
    rescale(queue_, Uplo::full, B.tail(solved, 0), nullptr, of_b);
    rescale(queue_, uplo, triangle, nullptr, of_a);
    clear_where_zero(queue_, of_a, B_, info);
  }

 private:
  Queue& queue_;
  Op op_;
  Batch<T> A_;
  Batch<T> B_;
  bool overdetermined_;
  Factors<T> factors_;
  Level* levels_;
  Info* widths_;
};

}  // namespace

template <Scalar T>
void gels(Queue& queue, Op op, Batch<T> A, Batch<T> B, Info* info,
          std::optional<std::size_t> limit) {
  if (A.rows == 0 || A.cols == 0 || B.cols == 0 || A.count == 0) {
    blas::laset(queue, Uplo::full, T(0), T(0), B);
    clear_info(queue, info, A.count);
    return;
  }
  Index size = A.count;
  Index width = lesser(A.rows, A.cols);
  const auto round = [&](Arena& arena, Index first, Index count) {
    return Round<T>(queue, arena, op == Op::none ? op : Op::adjoint, A.slice(first, count),
                    B.slice(first, count), width);
  };
  // A last, shorter round has a plan of its own, which may be the hungrier.
  const auto bytes = [&] {
    Arena whole;
    Arena last;
    round(whole, 0, size);
    round(last, 0, A.count % size);
    return greater(whole.bytes(), last.bytes());
  };
  const std::size_t most = limit.value_or(workspace_limit<T>(A.rows, A.cols, A.count));
  while (size > 1 && bytes() > most) {
    size = ceil_div<Index>(size, 2);
  }
  while (A.rows < A.cols && width > 0 && bytes() > most) {
    width = width == 1 ? 0 : ceil_div<Index>(width, 2);
  }

  const Scratch memory(queue, bytes());
  for (const auto [first, count] : Blocks{A.count, size}) {
    Arena arena(memory.data());
    round(arena, first, count).solve(info + first);
  }
}

#define TEPHRA_INSTANTIATE(T) \
  template void gels(Queue&, Op, Batch<T>, Batch<T>, Info*, std::optional<std::size_t>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
