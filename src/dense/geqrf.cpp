#include <memory>

#include "control/vendor/lapack.hpp"
#include "control/vendor/lapack_lq.hpp"
#include "src/dense/blocked_qr.hpp"
#include "src/dense/qr.hpp"
#include "src/hybrid/out_of_core.hpp"
#include "src/hybrid/room.hpp"

namespace tephra::dense {
namespace {

using hybrid::column_at;
using hybrid::Mirror;
using hybrid::Plan;
using hybrid::Route;
using hybrid::Temporary;

/// Factors a device matrix by a routine of the CPU's.
template <Scalar T>
void factor_on_cpu(Queue& queue, void (*factor)(HostMatrix<T>, T*), Matrix<T> A, T* tau) {
  const Mirror host_a(queue, A);
  const Mirror host_tau(queue, column_at<Space::device>(tau, lesser(A.rows, A.cols)));
  factor(*host_a, host_tau->data);
  host_a.write_back();
  host_tau.write_back();
}

/// Left-looking between slabs, and right-looking within each.
template <Scalar T>
class SlabQr {
 public:
  SlabQr(Queue& queue, Plan plan, Index m, Index n)
      : SlabQr(queue, plan, m, n, layout(queue, plan, m, n)) {}

  void factor(HostMatrix<T> A, T* tau) {
    for (const auto [first, width] : Blocks{A.cols, slabs_.width()}) {
      const Matrix<T> slab = slabs_.slab().columns(0, width);
      const Index done = lesser(first, A.rows);
      hybrid::copy(queue_, A.columns(first, width), slab);
      qr_.reflectors().multiply(Op::adjoint, A.columns(0, done), slabs_.panel(), tau_->data,
                                {slab});
      qr_.factor({slab.tail(done, 0)}, tau_->data + done);
      hybrid::copy(queue_, slab, A.columns(first, width));
    }
    hybrid::copy(queue_, *tau_, column_at<Space::host>(tau, tau_->rows));
  }

 private:
  using Shape = BlockedQr<T>::Shape;

  struct Layout {
    Index nb;
    std::size_t reserve;
  };

  static Shape shape(Index m, Index n, Index width) {
    return {m, n, Op::none, width < n ? width : 0, width};
  }

  /// Narrows the blocks until their workspace leaves half of the budget to the slab.
  static Layout layout(Queue& queue, Plan plan, Index m, Index n) {
    const std::size_t budget = hybrid::device_budget();
    const auto widest = lesser(n, static_cast<Index>(budget / Temporary<T>::bytes(m, 1)));
    for (plan.nb = lesser(plan.nb, lesser(m, n));; plan.nb /= 2) {
      // With all of `widest` as vectors, this is enough for one slab or for several.
      const std::size_t reserve =
          BlockedQr<T>::bytes(queue, plan, {m, n, Op::none, widest, widest}) +
          Temporary<T>::bytes(lesser(m, n), 1);
      if (reserve <= budget / 2 || plan.nb == 1) {
        return {plan.nb, reserve};
      }
    }
  }

  SlabQr(Queue& queue, Plan plan, Index m, Index n, Layout layout)
      : queue_(queue),
        slabs_(queue, m, n, layout.nb, layout.reserve),
        tau_(queue, lesser(m, n)),
        qr_(queue, {(slabs_.width() < n ? hybrid::own_panels(plan) : plan).route, slabs_.nb()},
            shape(m, n, slabs_.width())) {}

  Queue& queue_;
  hybrid::Slabs<T> slabs_;
  Temporary<T> tau_;
  BlockedQr<T> qr_;
};

}  // namespace

template <Scalar T>
void geqrf(Queue& queue, Plan plan, Matrix<T> A, T* tau) {
  if (A.empty()) {
    return;
  }
  if (plan.route == Route::cpu) {
    factor_on_cpu(queue, lapack::geqrf<T>, A, tau);
  } else {
    BlockedQr<T>(queue, plan, {A.rows, A.cols}).factor({A}, tau);
  }
}

template <Scalar T>
void geqrf(Queue& queue, Plan plan, HostMatrix<T> A, T* tau) {
  if (A.empty()) {
    return;
  }
  std::unique_ptr<SlabQr<T>> qr;
  const auto prepare = [&] { qr = std::make_unique<SlabQr<T>>(queue, plan, A.rows, A.cols); };
  if (hybrid::try_on_device(queue, plan.route, prepare)) {
    qr->factor(A, tau);
  } else {
    lapack::geqrf(A, tau);
  }
}

template <Scalar T>
void gelqf(Queue& queue, Plan plan, Matrix<T> A, T* tau) {
  if (A.empty()) {
    return;
  }
  if (plan.route == Route::cpu) {
    factor_on_cpu(queue, lapack::gelqf<T>, A, tau);
  } else {
    BlockedQr<T>(queue, plan, {A.cols, A.rows, Op::adjoint}).factor({A, Op::adjoint}, tau);
  }
}

template <Scalar T>
void gelqf(Queue& queue, Plan plan, HostMatrix<T> A, T* tau) {
  const auto on_device = [&] {
    hybrid::require_room(Temporary<T>::bytes(A.rows, A.cols + 1) +
                         BlockedQr<T>::bytes(queue, plan, {A.cols, A.rows, Op::adjoint}));
    const Mirror device_a(queue, A);
    const Mirror device_tau(queue, column_at<Space::host>(tau, lesser(A.rows, A.cols)));
    gelqf(queue, plan, *device_a, device_tau->data);
    device_a.write_back();
    device_tau.write_back();
  };
  if (!A.empty() && !hybrid::try_on_device(queue, plan.route, on_device)) {
    lapack::gelqf(A, tau);
  }
}

#define TEPHRA_INSTANTIATE(T)                           \
  template void geqrf(Queue&, Plan, Matrix<T>, T*);     \
  template void geqrf(Queue&, Plan, HostMatrix<T>, T*); \
  template void gelqf(Queue&, Plan, Matrix<T>, T*);     \
  template void gelqf(Queue&, Plan, HostMatrix<T>, T*);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
