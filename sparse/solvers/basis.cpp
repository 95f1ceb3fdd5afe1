#include "sparse/solvers/basis.hpp"

#include <algorithm>
#include <cmath>

#include "control/vendor/device_blas.hpp"
#include "sparse/core/outcome.hpp"

namespace tephra::sparse {

template <Scalar T>
Basis<T>::Basis(Engine<T>& engine, const Operator<T>& A, Index capacity)
    : engine_(engine),
      A_(A),
      S_(engine.queue, A.matrix().rows, capacity),
      AS_(engine.queue, A.matrix().rows, capacity),
      spare_(engine.queue, A.matrix().rows, capacity),
      small_(engine.queue, capacity * capacity) {}

template <Scalar T>
void Basis<T>::extend(Index count) {
  Queue& queue = engine_.queue;
  const Matrix<T> S = columns(S_);
  for (const bool again : {false, true}) {
    const Matrix<T> W = S_.matrix().columns(size_, count);
    if (W.empty()) {
      return;
    }
    if (size_ > 0) {
      const Matrix<T> overlap{small_.data(), size_, count, size_};
      vendor::gemm<T>(queue, Op::adjoint, Op::none, 1, S, W, 0, overlap);
      vendor::gemm<T>(queue, Op::none, Op::none, -1, S, overlap, 1, W);
    }
    count = orthonormalize(W, again);
  }
  for (; count > 0; --count, ++size_) {
    A_.multiply(engine_, {1, S_[size_], AS_[size_]});
  }
}

// Stathopoulos and Wu's SVQB. The first time, columns count alike whatever their norms. The second
// time they had norm 1 before the projection, so a direction that is now short was only rounding.
template <Scalar T>
Index Basis<T>::orthonormalize(Matrix<T> W, bool again) {
  const Index n = W.cols;
  Small<T> G = inner_products(W, W);
  std::vector<Real<T>> scale(n, 1);
  for (Index j = 0; j < n && !again; ++j) {
    scale[j] = real(G(j, j)) > 0 ? 1 / std::sqrt(real(G(j, j))) : 0;
  }
  for (Index j = 0; j < n; ++j) {
    for (Index i = j; i < n; ++i) {
      G(i, j) = G(i, j) * scale[i] * scale[j];
    }
  }
  const std::vector<Real<T>> squares = G.diagonalize();

  const double least = again ? 0.1 : 16 * epsilon<T> * squares.back();
  const Index kept = std::ranges::count_if(squares, [&](double s) { return s > least; });
  Small<T> C(n, kept);
  for (Index j = 0; j < kept; ++j) {
    for (Index i = 0; i < n; ++i) {
      C(i, j) = G(i, n - 1 - j) * (scale[i] / std::sqrt(squares[n - 1 - j]));
    }
  }
  transform(W, C);
  return kept;
}

template <Scalar T>
void Basis<T>::rotate(const Small<T>& C) {
  transform(columns(S_), C);
  transform(columns(AS_), C);
  size_ = C.cols;
}

template <Scalar T>
Small<T> Basis<T>::inner_products(Matrix<T> X, Matrix<T> Y) {
  Small<T> G(X.cols, Y.cols);
  vendor::gemm<T>(engine_.queue, Op::adjoint, Op::none, 1, X, Y, 0,
                  {small_.data(), G.rows, G.cols, G.rows});
  G.elements = download(engine_.queue, small_.data(), G.rows * G.cols);
  fail_if(!std::ranges::all_of(G.elements, is_finite<T>), Outcome::nan);
  return G;
}

template <Scalar T>
void Basis<T>::transform(Matrix<T> X, const Small<T>& C) {
  Queue& queue = engine_.queue;
  copy(queue, small_.data(), C.elements.data(), C.rows * C.cols);
  vendor::gemm<T>(queue, Op::none, Op::none, 1, X, {small_.data(), C.rows, C.cols, C.rows}, 0,
                  spare_.matrix().columns(0, C.cols));
  copy(queue, X.data, spare_.data(), X.ld * C.cols);
}

#define TEPHRA_INSTANTIATE(T) template class Basis<T>;
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::sparse
