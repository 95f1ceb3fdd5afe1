#include "src/dense/cholesky.hpp"

#include <array>
#include <vector>

#include "control/vendor/device_solver.hpp"
#include "control/vendor/lapack_cholesky.hpp"
#include "src/cholesky/cholesky.hpp"
#include "src/dense/triangular.hpp"
#include "src/hybrid/out_of_core.hpp"

namespace tephra::dense {
namespace {

using hybrid::Plan;
using hybrid::Range;
using hybrid::Route;
using vendor::Accuracy;

/// Part of a lower triangle, or its mirror image in an upper one.
template <class T, Space Where = Space::device>
struct Lower {
  Uplo uplo;
  Matrix<T, Where> stored;

  [[nodiscard]] bool mirrored() const { return uplo == Uplo::upper; }
  [[nodiscard]] Index rows() const { return mirrored() ? stored.cols : stored.rows; }
  [[nodiscard]] Index cols() const { return mirrored() ? stored.rows : stored.cols; }

  [[nodiscard]] Lower sub(Index i, Index j, Index m, Index n) const {
    return {uplo, mirrored() ? stored.sub(j, i, n, m) : stored.sub(i, j, m, n)};
  }
  [[nodiscard]] Lower rows_from(Index i) const { return sub(i, 0, rows() - i, cols()); }
  /// The square that ends at the last column.
  [[nodiscard]] Matrix<T, Where> top() const { return sub(0, 0, cols(), cols()).stored; }
  /// Some columns, from the diagonal down.
  [[nodiscard]] Lower trapezoid(Range columns) const {
    return sub(columns.first, columns.first, rows() - columns.first, columns.size);
  }
};

/// Subtracts L L^H from the trapezoid C. L has the same rows as C.
template <Scalar T>
void eliminate(Queue& queue, Lower<T> L, Lower<T> C, Accuracy accuracy) {
  const Matrix<T> head = L.sub(0, 0, C.cols(), L.cols()).stored;
  const Matrix<T> rest = L.rows_from(C.cols()).stored;
  const Matrix<T> below = C.rows_from(C.cols()).stored;
  if (C.mirrored()) {
    vendor::herk<T>(queue, C.uplo, Op::adjoint, -1, head, 1, C.top(), accuracy);
    vendor::gemm(queue, Op::adjoint, Op::none, T(-1), head, rest, T(1), below, accuracy);
  } else {
    vendor::herk<T>(queue, C.uplo, Op::none, -1, head, 1, C.top(), accuracy);
    vendor::gemm(queue, Op::none, Op::adjoint, T(-1), rest, head, T(1), below, accuracy);
  }
}

/// The blocked algorithm, with the memory for any trapezoid of up to m by n.
template <Scalar T>
class BlockedCholesky {
 public:
  BlockedCholesky(Queue& queue, Plan plan, Accuracy accuracy, Index m, Index n)
      : queue_(queue),
        plan_(plan),
        accuracy_(accuracy),
        found_(ceil_div(n, plan.nb)),
        infos_(queue, std::ssize(found_)),
        side_(queue),
        cpu_(side_.queue(), plan.route, lesser(plan.nb, n), lesser(plan.nb, n)) {
    if (m > lesser(plan.nb, n)) {
      vendor::prepare_blas(queue);
      vendor::prepare_blas(side_.queue());
    }
  }

  Info factor(Lower<T> A) {
    hybrid::sweep(
        queue_, side_.queue(), A.cols(), A.cols(), plan_.nb,
        [&](Queue& side, Range panel) {
          factor_panel(side, A.trapezoid(panel), panel.first / plan_.nb);
        },
        [&](Range panel, Range columns) {
          eliminate(queue_, A.trapezoid(panel).rows_from(columns.first - panel.first),
                    A.trapezoid(columns), accuracy_);
        });
    hybrid::fetch(queue_, infos_->sub(0, 0, cpu_.used() ? 0 : infos_->rows, 1),
                  hybrid::column_at<Space::host>(found_.data(), infos_->rows));
    Info info = 0;
    for (const Range panel : Blocks{A.cols(), plan_.nb}) {
      info = hybrid::first_failure(info, panel.first, found_[panel.first / plan_.nb]);
    }
    return info;
  }

 private:
  // A square root is never subnormal, so the vendor's trsm is safe here.
  void factor_panel(Queue& side, Lower<T> P, Index number) {
    if (cpu_.used()) {
      cpu_.lend(P.top(), [&](HostMatrix<T> H) { found_[number] = lapack::potrf(P.uplo, H); });
    } else if (plan_.route == Route::vendor) {
      vendor::potrf(side, P.uplo, P.top(), infos_->data + number);
    } else {
      cholesky::potrf(side, P.uplo, Batch<T>::of(P.top()), infos_->data + number);
    }
    vendor::trsm(side, P.mirrored() ? Side::left : Side::right, P.uplo, Op::adjoint, Diag::non_unit,
                 T(1), P.top(), P.rows_from(P.cols()).stored);
  }

  Queue& queue_;
  Plan plan_;
  Accuracy accuracy_;
  std::vector<Info> found_;        ///< The host's copy of `infos_`.
  hybrid::Temporary<Info> infos_;  ///< Each panel's, counted from its own first column.
  SideQueue side_;
  hybrid::CpuPanels<T> cpu_;
};

/// Copies a trapezoid in strips, and so little of the other triangle.
template <class T>
void send(Queue& queue, Index nb, Lower<T, Space::host> from, Lower<T> to) {
  for (const Range strip : Blocks{from.cols(), nb}) {
    hybrid::copy(queue, from.trapezoid(strip).stored, to.trapezoid(strip).stored);
  }
}

/// The memory of a tall buffer, as the top m by n of a trapezoid.
template <class T>
Lower<T> laid_out(Uplo uplo, Matrix<T> buffer, Index m, Index n) {
  const bool turned = uplo == Uplo::upper && buffer.cols < buffer.rows;
  const Matrix<T> stored =
      turned ? Matrix<T>{buffer.data, buffer.cols, buffer.rows, buffer.cols} : buffer;
  return Lower<T>{uplo, stored}.sub(0, 0, m, n);
}

/// Left-looking over slabs, until one fails.
template <Scalar T>
Info potrf_out_of_core(Queue& queue, Route route, const hybrid::Slabs<T>& slabs,
                       Lower<T, Space::host> A) {
  const Index n = A.rows();
  BlockedCholesky<T> cholesky(queue, {route, slabs.nb()}, Accuracy::full, n, slabs.width());
  for (const Range columns : Blocks{n, slabs.width()}) {
    const Index m = n - columns.first;
    const Lower<T> slab = laid_out(A.uplo, slabs.slab(), m, columns.size);
    send(queue, slabs.nb(), A.trapezoid(columns), slab);
    for (const auto [j, jb] : Blocks{columns.first, slabs.nb()}) {
      const Lower<T> panel = laid_out(A.uplo, slabs.panel(), m, jb);
      hybrid::copy(queue, A.sub(columns.first, j, m, jb).stored, panel.stored);
      eliminate(queue, panel, slab, Accuracy::full);
    }
    const Info info = cholesky.factor(slab);
    hybrid::fetch(queue, A.uplo, slab.stored, A.trapezoid(columns).stored);
    if (info != 0) {
      return hybrid::first_failure(0, columns.first, info);
    }
  }
  return 0;
}

/// The two solves with a factor, in their order.
constexpr std::array<Op, 2> solves(Uplo uplo) {
  return uplo == Uplo::lower ? std::array{Op::none, Op::adjoint}
                             : std::array{Op::adjoint, Op::none};
}

}  // namespace

template <Scalar T>
Info potrf(Queue& queue, Plan plan, Uplo uplo, Matrix<T> A, Accuracy accuracy) {
  if (A.empty()) {
    return 0;
  }
  if (plan.route == Route::cpu) {
    const hybrid::Mirror<T, Space::device> on_host(queue, A);
    const Info info = lapack::potrf(uplo, *on_host);
    on_host.write_back();
    return info;
  }
  const auto blocked = [&](Plan chosen) {
    return BlockedCholesky<T>(queue, chosen, accuracy, A.rows, A.cols).factor({uplo, A});
  };
  return accuracy == Accuracy::full ? hybrid::as_one_vendor_panel(plan, A.cols, blocked)
                                    : blocked(plan);
}

template <Scalar T>
Info potrf(Queue& queue, Plan plan, Uplo uplo, HostMatrix<T> A) {
  if (A.empty()) {
    return 0;
  }
  if (plan.route == Route::cpu) {
    return lapack::potrf(uplo, A);
  }
  const Lower<T, Space::host> triangle{uplo, A};
  const hybrid::Slabs<T> slabs(queue, A.rows, A.cols, plan.nb, A.cols * sizeof(Info));
  if (slabs.width() < A.cols) {
    return potrf_out_of_core(queue, hybrid::own_panels(plan).route, slabs, triangle);
  }
  send(queue, plan.nb, triangle, Lower<T>{uplo, slabs.slab()});
  const Info info = potrf(queue, plan, uplo, slabs.slab());
  hybrid::fetch(queue, uplo, slabs.slab(), A);
  return info;
}

template <Scalar T>
void potrs(Queue& queue, Uplo uplo, Matrix<T> factor, Matrix<T> B) {
  for (const Op op : solves(uplo)) {
    vendor::trsm(queue, Side::left, uplo, op, Diag::non_unit, T(1), factor, B);
  }
}

template <Scalar T>
Info posv(Queue& queue, Plan plan, Uplo uplo, Matrix<T> A, Matrix<T> B) {
  vendor::prepare_blas(queue);
  const Info info = potrf(queue, plan, uplo, A);
  if (info == 0) {
    potrs(queue, uplo, A, B);
    queue.sync();
  }
  return info;
}

template <Scalar T>
Info posv(Queue& queue, Plan plan, Uplo uplo, HostMatrix<T> A, HostMatrix<T> B) {
  if (hybrid::goes_to_device(plan, A, B)) {
    return hybrid::on_device(queue, uplo, A, B, [&](Matrix<T> dA, Matrix<T> dB) {
      return posv(queue, plan, uplo, dA, dB);
    });
  }
  const Info info = potrf(queue, plan, uplo, A);
  if (info == 0) {
    for (const Op op : solves(uplo)) {
      trsm(Side::left, uplo, op, Diag::non_unit, T(1), A, B);
    }
  }
  return info;
}

#define TEPHRA_INSTANTIATE(T)                                   \
  template Info potrf(Queue&, Plan, Uplo, Matrix<T>, Accuracy); \
  template Info potrf(Queue&, Plan, Uplo, HostMatrix<T>);       \
  template void potrs(Queue&, Uplo, Matrix<T>, Matrix<T>);      \
  template Info posv(Queue&, Plan, Uplo, Matrix<T>, Matrix<T>); \
  template Info posv(Queue&, Plan, Uplo, HostMatrix<T>, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
