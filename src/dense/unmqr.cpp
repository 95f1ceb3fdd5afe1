#include <vector>

#include "control/vendor/lapack.hpp"
#include "src/dense/qr.hpp"
#include "src/dense/reflectors.hpp"
#include "src/hybrid/room.hpp"

namespace tephra::dense {
namespace {

using hybrid::column_at;
using hybrid::Mirror;
using hybrid::Plan;
using hybrid::Route;
using hybrid::Temporary;

/// C op(Q) is the adjoint of op(Q)^H C^H, so every product has Q on its left.
template <class T>
struct LeftProduct {
  Op op;
  Oriented<T> C;

  LeftProduct(Side side, Op q_op, Matrix<T> matrix)
      : op(side == Side::left ? q_op : flipped(q_op)),
        C{matrix, side == Side::left ? Op::none : Op::adjoint} {}
};

}  // namespace

template <Scalar T>
void ungqr(Queue& queue, Plan plan, Matrix<T> A, T* tau, Index count) {
  if (A.empty()) {
    return;
  }
  if (plan.route == Route::cpu) {
    const Mirror host_a(queue, A);
    const Mirror host_tau(queue, column_at<Space::device>(tau, count));
    lapack::ungqr(*host_a, *host_tau);
    host_a.write_back();
  } else {
    Reflectors<T>(queue, {A.rows, count, A.cols, plan.nb}).expand(A, tau, count);
  }
}

template <Scalar T>
void ungqr(Queue& queue, Plan plan, HostMatrix<T> A, T* tau, Index count) {
  const HostMatrix<T> scalars = column_at<Space::host>(tau, count);
  const auto on_device = [&] {
    hybrid::require_room(Temporary<T>::bytes(A.rows, A.cols + 1) +
                         Reflectors<T>::bytes({A.rows, count, A.cols, plan.nb}));
    const Mirror device_a(queue, A);
    const Mirror device_tau(queue, scalars);
    ungqr(queue, plan, *device_a, device_tau->data, count);
    device_a.write_back();
  };
  if (!A.empty() && !hybrid::try_on_device(queue, plan.route, on_device)) {
    lapack::ungqr(A, scalars);
  }
}

template <Scalar T>
void unmqr(Queue& queue, Plan plan, Side side, Op op, Matrix<T> V, T* tau, Matrix<T> C) {
  if (V.empty() || C.empty()) {
    return;
  }
  if (plan.route == Route::cpu) {
    const Mirror host_v(queue, V);
    const Mirror host_tau(queue, column_at<Space::device>(tau, V.cols));
    const Mirror host_c(queue, C);
    unmqr_on_cpu<T>(side, op, {*host_v}, host_tau->data, *host_c);
    host_c.write_back();
  } else {
    const LeftProduct product(side, op, C);
    Reflectors<T>(queue, {V.rows, V.cols, product.C.cols(), plan.nb})
        .multiply(product.op, {V}, tau, product.C);
  }
}

template <Scalar T>
void unmqr(Queue& queue, Plan plan, Side side, Op op, HostMatrix<T> V, T* tau, HostMatrix<T> C) {
  const auto on_device = [&] {
    const Index nb = lesser(plan.nb, V.cols);
    const typename Reflectors<T>::Shape shape{V.rows, V.cols, side == Side::left ? C.cols : C.rows,
                                              nb};
    hybrid::require_room(Temporary<T>::bytes(C.rows, C.cols) + Temporary<T>::bytes(V.rows, nb + 1) +
                         Reflectors<T>::bytes(shape));
    const Temporary<T> staging(queue, V.rows, nb);
    const Mirror device_tau(queue, column_at<Space::host>(tau, V.cols));
    const Mirror device_c(queue, C);
    const LeftProduct product(side, op, *device_c);
    Reflectors<T>(queue, shape).multiply(product.op, V, *staging, device_tau->data, product.C);
    device_c.write_back();
  };
  if (!V.empty() && !C.empty() && !hybrid::try_on_device(queue, plan.route, on_device)) {
    unmqr_on_cpu<T>(side, op, {V}, tau, C);
  }
}

template <Scalar T>
void unmqr_on_cpu(Side side, Op op, Oriented<T, Space::host> V, const T* tau, HostMatrix<T> C) {
  // LAPACK works on a copy of the reflectors, so it gets a panel at a time.
  constexpr Index nb = 256;
  const bool left = side == Side::left;
  std::vector<T> upright(V.plain() ? 0 : V.rows() * lesser(nb, V.cols()));
  for_each_factor(left ? op : flipped(op), V.cols(), nb, [&](hybrid::Range block) {
    HostMatrix<T> panel = V.panel(block).stored;
    if (!V.plain()) {
      const HostMatrix<T> rows = panel;
      panel = {upright.data(), rows.cols, rows.rows, rows.cols};
      for (Index i = 0; i < panel.rows; ++i) {
        for (Index j = 0; j < panel.cols; ++j) {
          panel(i, j) = conj(rows(j, i));
        }
      }
    }
    lapack::unmqr(side, op, panel, tau + block.first,
                  left ? C.tail(block.first, 0) : C.tail(0, block.first));
  });
}

#define TEPHRA_INSTANTIATE(T)                                                    \
  template void ungqr(Queue&, Plan, Matrix<T>, T*, Index);                       \
  template void ungqr(Queue&, Plan, HostMatrix<T>, T*, Index);                   \
  template void unmqr(Queue&, Plan, Side, Op, Matrix<T>, T*, Matrix<T>);         \
  template void unmqr(Queue&, Plan, Side, Op, HostMatrix<T>, T*, HostMatrix<T>); \
  template void unmqr_on_cpu(Side, Op, Oriented<T, Space::host>, const T*, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
