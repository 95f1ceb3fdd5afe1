#include "src/dense/blocked_qr.hpp"

#include <limits>
#include <optional>

#include "control/vendor/device_blas.hpp"
#include "control/vendor/device_solver.hpp"
#include "control/vendor/lapack.hpp"
#include "src/blas/blas.hpp"
#include "src/dense/auxiliary.hpp"
#include "src/qr/geqrf.hpp"

namespace tephra::dense {
namespace {

using hybrid::Plan;
using hybrid::Range;
using hybrid::Route;

Plan fitted(Plan plan, Index steps) {
  return {plan.route == Route::cpu ? Route::hybrid : plan.route,
          lesser(plan.nb, greater<Index>(steps, 1))};
}

/// The rows from which a panel goes by Gram matrices. At the table's width, that is past what the
/// registers of a cluster hold.
Index very_tall(Plan plan) {
  return plan.route == Route::gpu ? 64 * plan.nb + 1 : std::numeric_limits<Index>::max();
}

Index gram_width(Plan plan, Index m, Index n) {
  return m >= very_tall(plan) ? lesser(plan.nb, n) : 0;
}

/// A shorter panel may take another kernel, and need more.
template <Scalar T>
std::size_t panel_bytes(Queue& queue, Plan plan, Index m, Index n) {
  const DeviceLimits* device = plan.route == Route::hybrid ? nullptr : qr::limits_of(queue);
  std::size_t bytes = 0;
  for (const auto [j, jb] : Blocks{lesser(m, n), plan.nb}) {
    bytes = greater(bytes, qr::geqrf_workspace<T>(device, m - j, jb, 1));
  }
  return bytes;
}

template <Scalar T>
Reflectors<T>::Shape updates_of(typename BlockedQr<T>::Shape shape, Index nb) {
  return {shape.rows, lesser(shape.rows, shape.cols), greater(shape.width - nb, shape.vectors), nb};
}

}  // namespace

template <Scalar T>
BlockedQr<T>::BlockedQr(Queue& queue, Plan plan, Shape shape)
    : queue_(queue),
      plan_(fitted(plan, lesser(shape.rows, shape.cols))),
      very_tall_(very_tall(plan)),
      gram_(queue, gram_width(plan, shape.rows, shape.cols)),
      panel_work_(queue, panel_bytes<T>(queue, plan_, shape.rows, shape.cols)),
      info_(queue, 1),
      upright_(queue, shape.op == Op::none ? 0 : shape.rows, plan_.nb),
      reflectors_(queue, updates_of<T>(shape, plan_.nb)),
      cpu_(reflectors_.side(), plan_.route, shape.rows, plan_.nb),
      cpu_tau_(reflectors_.side(), cpu_.used() ? plan_.nb : 0) {
  if (shape.rows >= very_tall_) {
    vendor::prepare_blas(reflectors_.side());
  }
}

template <Scalar T>
std::size_t BlockedQr<T>::bytes(Queue& queue, Plan plan, Shape shape) {
  const std::size_t gram = GramQr<T>::bytes(queue, gram_width(plan, shape.rows, shape.cols));
  plan = fitted(plan, lesser(shape.rows, shape.cols));
  return gram + panel_bytes<T>(queue, plan, shape.rows, shape.cols) +
         hybrid::Temporary<T>::bytes(shape.op == Op::none ? 0 : shape.rows, plan.nb) +
         Reflectors<T>::bytes(updates_of<T>(shape, plan.nb));
}

template <Scalar T>
void BlockedQr<T>::factor_panel(Matrix<T> panel, T* tau) {
  Queue& side = reflectors_.side();
  const Matrix<T> scalars = hybrid::column_at<Space::device>(tau, panel.cols);
  if (cpu_.used()) {
    cpu_.lend(panel, [&](HostMatrix<T> lent) { lapack::geqrf(lent, cpu_tau_->data); });
    hybrid::copy(side, cpu_tau_->sub(0, 0, panel.cols, 1), scalars);
  } else if (panel.rows < very_tall_ || !gram_.factor(side, panel, tau)) {
    qr::geqrf(side, Batch<T>::of(panel), Batch<T>::of(scalars), info_->data, panel_work_.data());
  }
}

template <Scalar T>
void BlockedQr<T>::factor(Oriented<T> A, T* tau) {
  if (A.stored.empty()) {
    return;
  }
  hybrid::by_vendor_or_panels(
      A.plain() ? plan_ : hybrid::own_panels(plan_), A.stored,
      [&]() -> std::optional<Info> {
        // cuSOLVER does not promise to scale a matrix that needs it.
        if (!is_moderate(lange(queue_, Norm::max, A.stored))) {
          return std::nullopt;
        }
        vendor::geqrf(queue_, A.stored, tau, info_->data);
        return 0;
      },
      [&](Plan /*own*/) {
        factor_blocks(A, tau);
        return 0;
      });
}

template <Scalar T>
void BlockedQr<T>::factor_blocks(Oriented<T> A, T* tau) {
  const auto factor_block = [&](Queue& side, Range block) {
    const Matrix<T> stored = A.panel(block).stored;
    const Matrix<T> panel = A.plain() ? stored : upright_->sub(0, 0, stored.cols, stored.rows);
    if (!A.plain()) {
      blas::transpose(side, Op::adjoint, Batch<T>::of(stored), Batch<T>::of(panel));
    }
    factor_panel(panel, tau + block.first);
    if (!A.plain()) {
      blas::transpose(side, Op::adjoint, Batch<T>::of(panel), Batch<T>::of(stored));
    }
    if (block.first + block.size < A.cols()) {
      reflectors_.load(block, {panel}, tau);
    }
  };
  const auto update = [&](Range block, Range columns) {
    reflectors_.apply(block, Op::adjoint,
                      A.sub(block.first, columns.first, A.rows() - block.first, columns.size));
  };
  hybrid::sweep(queue_, reflectors_.side(), lesser(A.rows(), A.cols()), A.cols(), plan_.nb,
                factor_block, update);
}

#define TEPHRA_INSTANTIATE(T) template class BlockedQr<T>;
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
