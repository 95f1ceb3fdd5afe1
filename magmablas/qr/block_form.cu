#include "magmablas/qr/block_form.hpp"

#include "magmablas/auxiliary/for_each.hpp"

namespace tephra::qr {
namespace {

template <Scalar T>
struct WriteOutVectors {
  Matrix<T> panel;
  const T* tau;
  Matrix<T> V;

  TEPHRA_HOST_DEVICE void operator()(Index e) const {
    const Index j = e / V.rows;
    const Index i = e - j * V.rows;
    V(i, j) = i < j || tau[j] == T(0) ? T(0) : i == j ? T(1) : panel(i, j);
  }
};

template <Scalar T>
struct PoseTriangularFactor {
  const T* tau;
  Matrix<T> G;
  Matrix<T> S;

  TEPHRA_HOST_DEVICE void operator()(Index e) const {
    const Index j = e / S.rows;
    const Index i = e - j * S.rows;
    G(i, j) = G(i, j) * tau[j];
    S(i, j) = i == j ? tau[j] : T(0);
  }
};

}  // namespace

template <Scalar T>
void write_out_vectors(Queue& queue, Matrix<T> panel, const T* tau, Matrix<T> V) {
  for_each_anywhere(queue, V.rows * V.cols, WriteOutVectors<T>{panel, tau, V});
}

template <Scalar T>
void pose_triangular_factor(Queue& queue, const T* tau, Matrix<T> G, Matrix<T> S) {
  for_each_anywhere(queue, S.rows * S.cols, PoseTriangularFactor<T>{tau, G, S});
}

#define TEPHRA_INSTANTIATE(T)                                              \
  template void write_out_vectors(Queue&, Matrix<T>, const T*, Matrix<T>); \
  template void pose_triangular_factor(Queue&, const T*, Matrix<T>, Matrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
