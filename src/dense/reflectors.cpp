#include "src/dense/reflectors.hpp"

#include "control/vendor/device_blas.hpp"
#include "magmablas/qr/block_form.hpp"
#include "src/blas/blas.hpp"

namespace tephra::dense {

using hybrid::Range;
using hybrid::Temporary;

template <Scalar T>
auto Reflectors<T>::fitted(Shape shape) -> Shape {
  return shape.vectors == 0 || shape.count == 0
             ? Shape{}
             : Shape{shape.order, lesser(shape.count, 2 * shape.nb), shape.vectors,
                     lesser(shape.nb, shape.count)};
}

template <Scalar T>
Reflectors<T>::Reflectors(Queue& queue, Shape shape)
    : queue_(queue),
      shape_(fitted(shape)),
      V_(queue, shape_.order, shape_.count),
      S_(queue, shape_.nb, shape_.count),
      gram_(queue, shape_.nb, shape_.nb),
      products_(queue, shape_.nb, 2 * shape_.vectors),
      side_(queue) {
  if (shape_.vectors > 0) {
    vendor::prepare_blas(queue);
    vendor::prepare_blas(side());
  }
}

template <Scalar T>
std::size_t Reflectors<T>::bytes(Shape shape) {
  const auto [order, count, vectors, nb] = fitted(shape);
  return Temporary<T>::bytes(order, count) + Temporary<T>::bytes(nb, count + nb + 2 * vectors);
}

template <Scalar T>
void Reflectors<T>::load(Range block, Oriented<T> panel, const T* tau) {
  const Index k = block.size;
  const Matrix<T> V = V_->sub(0, place(block), panel.rows(), k);
  const Matrix<T> S = S_->sub(0, place(block), k, k);
  const Matrix<T> G = gram_->sub(0, 0, k, k);
  if (!panel.plain()) {
    blas::transpose(side(), Op::adjoint, Batch<T>::of(panel.stored), Batch<T>::of(V));
  }
  qr::write_out_vectors(side(), panel.plain() ? panel.stored : V, tau + block.first, V);
  vendor::gemm(side(), Op::adjoint, Op::none, T(1), V, V, T(0), G);
  qr::pose_triangular_factor(side(), tau + block.first, G, S);
  blas::trsm(side(), Side::right, Uplo::upper, Op::none, Diag::unit, T(1), Batch<T>::of(G),
             Batch<T>::of(S));
}

template <Scalar T>
void Reflectors<T>::apply(Range block, Op op, Oriented<T> C) {
  const Index k = block.size;
  const Matrix<T> V = V_->sub(0, place(block), C.rows(), k);
  const Matrix<T> S = S_->sub(0, place(block), k, k);
  const Matrix<T> W = products_->sub(0, 0, k, C.cols());
  const Matrix<T> Y = products_->sub(0, C.cols(), k, C.cols());
  vendor::gemm(queue_, Op::adjoint, C.op, T(1), V, C.stored, T(0), W);
  vendor::gemm(queue_, op, Op::none, T(1), S, W, T(0), Y);
  if (C.plain()) {
    vendor::gemm(queue_, Op::none, Op::none, T(-1), V, Y, T(1), C.stored);
  } else {
    vendor::gemm(queue_, Op::adjoint, Op::adjoint, T(-1), Y, V, T(1), C.stored);
  }
}

template <Scalar T>
template <class PanelOf, class Use>
void Reflectors<T>::for_each_block(Op op, Index count, const T* tau, PanelOf panel_of, Use use) {
  if (shape_.vectors == 0) {
    return;
  }
  order_after(side(), queue_);
  for_each_factor(op, count, shape_.nb, [&](Range block) {
    load(block, panel_of(block), tau);
    // The next block takes the place of the last one, so it waits for that one's use alone.
    order_after(side(), queue_);
    order_after(queue_, side());
    use(block);
  });
}

template <Scalar T>
void Reflectors<T>::multiply(Op op, Oriented<T> V, const T* tau, Oriented<T> C) {
  for_each_block(
      op, V.cols(), tau, [&](Range block) { return V.panel(block); },
      [&](Range block) { apply(block, op, C.tail(block.first, 0)); });
}

template <Scalar T>
void Reflectors<T>::multiply(Op op, HostMatrix<T> V, Matrix<T> staging, const T* tau,
                             Oriented<T> C) {
  const auto upload = [&](Range block) {
    const HostMatrix<T> panel = V.tail(block.first, block.first).columns(0, block.size);
    hybrid::copy(side(), panel, staging);
    return Oriented<T>{staging.sub(0, 0, panel.rows, panel.cols)};
  };
  for_each_block(op, V.cols, tau, upload,
                 [&](Range block) { apply(block, op, C.tail(block.first, 0)); });
}

template <Scalar T>
void Reflectors<T>::expand(Matrix<T> A, const T* tau, Index count) {
  const auto set_to_identity = [&](Index j, Index n) {
    blas::laset(queue_, Uplo::full, T(0), T(0), Batch<T>::of(A.sub(0, j, j, n)));
    blas::laset(queue_, Uplo::full, T(0), T(1), Batch<T>::of(A.sub(j, j, A.rows - j, n)));
  };
  set_to_identity(count, A.cols - count);
  // A block leaves alone the columns of the identity that come before its own.
  for_each_block(
      Op::none, count, tau, [&](Range block) { return Oriented<T>{A}.panel(block); },
      [&](Range block) {
        set_to_identity(block.first, block.size);
        apply(block, Op::none, {A.tail(block.first, block.first)});
      });
}

#define TEPHRA_INSTANTIATE(T) template class Reflectors<T>;
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
