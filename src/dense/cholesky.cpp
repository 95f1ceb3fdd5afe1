#include "src/dense/cholesky.hpp"

#include <array>
#include <utility>
#include <vector>

#include "control/vendor/device_solver.hpp"
#include "control/vendor/lapack_cholesky.hpp"
#include "magmablas/dense/diagonal.hpp"
#include "src/cholesky/cholesky.hpp"
#include "src/dense/oriented.hpp"
#include "src/dense/triangular.hpp"
#include "src/hybrid/out_of_core.hpp"
#include "src/hybrid/room.hpp"

namespace tephra::dense {
namespace {

using hybrid::Plan;
using hybrid::Range;
using hybrid::Route;
using vendor::Accuracy;

/// An upper triangle is the adjoint of a lower one.
template <class T, Space Where>
Oriented<T, Where> as_lower(Uplo uplo, Matrix<T, Where> A) {
  return {A, uplo == Uplo::lower ? Op::none : Op::adjoint};
}

template <class T, Space Where>
Uplo triangle_of(Oriented<T, Where> A) {
  return A.plain() ? Uplo::lower : Uplo::upper;
}

/// The first n rows of A and the rest, as they are stored.
template <class T>
std::pair<Matrix<T>, Matrix<T>> cut(Oriented<T> A, Index n) {
  return {A.sub(0, 0, n, A.cols()).stored, A.tail(n, 0).stored};
}

/// Subtracts L L^H from the trapezoid C. L has the same rows as C.
template <Scalar T>
void eliminate(Queue& queue, Oriented<T> L, Oriented<T> C, Accuracy accuracy) {
  const auto [head, rest] = cut(L, C.cols());
  const auto [square, below] = cut(C, C.cols());
  vendor::herk<T>(queue, triangle_of(C), L.op, -1, head, 1, square, accuracy);
  vendor::gemm(queue, L.op, flipped(L.op), T(-1), L.plain() ? rest : head, L.plain() ? head : rest,
               T(1), below, accuracy);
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

  Info factor(Oriented<T> A) {
    hybrid::sweep(
        queue_, side_.queue(), A.cols(), A.cols(), plan_.nb,
        [&](Queue& side, Range panel) {
          factor_panel(side, A.panel(panel), panel.first / plan_.nb);
        },
        [&](Range panel, Range columns) {
          eliminate(queue_, A.panel(panel).tail(columns.first - panel.first, 0), A.panel(columns),
                    accuracy_);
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
  void factor_panel(Queue& side, Oriented<T> P, Index number) {
    const Uplo uplo = triangle_of(P);
    const auto [square, below] = cut(P, P.cols());
    if (cpu_.used()) {
      cpu_.lend(square, [&](HostMatrix<T> H) { found_[number] = lapack::potrf(uplo, H); });
    } else {
      cholesky::potrf(side, uplo, Batch<T>::of(square), infos_->data + number);
    }
    vendor::trsm(side, P.plain() ? Side::right : Side::left, uplo, Op::adjoint, Diag::non_unit,
                 T(1), square, below);
  }

  Queue& queue_;
  Plan plan_;
  Accuracy accuracy_;
  std::vector<Info> found_;        ///< The host's copy of `infos_`.
  hybrid::Temporary<Info> infos_;  ///< Each panel's, counted from its own first column.
  SideQueue side_;
  hybrid::CpuPanels<T> cpu_;
};

/// cuSOLVER goes on past a pivot that is NaN, where LAPACK stops.
template <Scalar T>
Info potrf_by_vendor(Queue& queue, Uplo uplo, Matrix<T> A) {
  const hybrid::Temporary<Info, Space::host> info(queue, 1);
  {
    const hybrid::Temporary<Info> reported(queue, 1);
    vendor::potrf(queue, uplo, A, reported->data);
    find_nan_pivot(queue, A, reported->data, info->data);
  }
  queue.sync();
  return *info->data;
}

/// Copies a trapezoid in strips, and so little of the other triangle.
template <class T>
void send(Queue& queue, Index nb, Oriented<T, Space::host> from, Oriented<T> to) {
  for (const Range strip : Blocks{from.cols(), nb}) {
    hybrid::copy(queue, from.panel(strip).stored, to.panel(strip).stored);
  }
}

/// The memory of a tall buffer, as the top m by n of a trapezoid.
template <class T>
Oriented<T> laid_out(Uplo uplo, Matrix<T> buffer, Index m, Index n) {
  const bool turned = uplo == Uplo::upper && buffer.cols < buffer.rows;
  const Matrix<T> stored =
      turned ? Matrix<T>{buffer.data, buffer.cols, buffer.rows, buffer.cols} : buffer;
  return as_lower(uplo, stored).sub(0, 0, m, n);
}

/// Left-looking over slabs, until one fails.
template <Scalar T>
Info potrf_out_of_core(Queue& queue, Route route, const hybrid::Slabs<T>& slabs,
                       Oriented<T, Space::host> A) {
  const Index n = A.rows();
  const Uplo uplo = triangle_of(A);
  BlockedCholesky<T> cholesky(queue, {route, slabs.nb()}, Accuracy::full, n, slabs.width());
  for (const Range columns : Blocks{n, slabs.width()}) {
    const Index m = n - columns.first;
    const Oriented<T> slab = laid_out(uplo, slabs.slab(), m, columns.size);
    send(queue, slabs.nb(), A.panel(columns), slab);
    for (const auto [j, jb] : Blocks{columns.first, slabs.nb()}) {
      const Oriented<T> panel = laid_out(uplo, slabs.panel(), m, jb);
      hybrid::copy(queue, A.sub(columns.first, j, m, jb).stored, panel.stored);
      eliminate(queue, panel, slab, Accuracy::full);
    }
    const Info info = cholesky.factor(slab);
    hybrid::fetch(queue, uplo, slab.stored, A.panel(columns).stored);
    if (info != 0) {
      return hybrid::first_failure(0, columns.first, info);
    }
  }
  return 0;
}

template <Scalar T>
Info potrf_in_slabs(Queue& queue, Plan plan, Uplo uplo, HostMatrix<T> A) {
  const hybrid::Slabs<T> slabs(queue, A.rows, A.cols, plan.nb, A.cols * sizeof(Info));
  if (slabs.width() < A.cols) {
    return potrf_out_of_core(queue, hybrid::own_panels(plan).route, slabs, as_lower(uplo, A));
  }
  send(queue, plan.nb, as_lower(uplo, A), as_lower(uplo, slabs.slab()));
  const Info info = potrf(queue, plan, uplo, slabs.slab());
  hybrid::fetch(queue, uplo, slabs.slab(), A);
  return info;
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
  // cuSOLVER has no reduced accuracy.
  return hybrid::by_vendor_or_panels(
      accuracy == Accuracy::full ? plan : hybrid::own_panels(plan), A,
      [&] { return potrf_by_vendor(queue, uplo, A); },
      [&](Plan own) {
        return BlockedCholesky<T>(queue, own, accuracy, A.rows, A.cols).factor(as_lower(uplo, A));
      });
}

template <Scalar T>
Info potrf(Queue& queue, Plan plan, Uplo uplo, HostMatrix<T> A) {
  Info info = 0;
  const auto on_device = [&] { info = potrf_in_slabs(queue, plan, uplo, A); };
  return A.empty() || hybrid::try_on_device(queue, plan.route, on_device) ? info
                                                                          : lapack::potrf(uplo, A);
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
  Info info = 0;
  const auto solve = [&](Matrix<T> dA, Matrix<T> dB) { info = posv(queue, plan, uplo, dA, dB); };
  if (hybrid::have_room(A, B) && hybrid::try_on_device(queue, plan.route, [&] {
        hybrid::on_mirrors(queue, uplo, A, B, solve);
      })) {
    return info;
  }
  info = potrf(queue, plan, uplo, A);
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
