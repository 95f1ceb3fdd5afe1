#include "testing/frame/q_problem.hpp"

#include <limits>

#include "testing/frame/dense.hpp"
#include "testing/frame/lapack.hpp"
#include "testing/frame/parallel.hpp"
#include "testing/frame/qr_check.hpp"

namespace tephra::testing {

template <Scalar T>
Factored<T>::Factored(Trial& trial) : Factored(trial.input<T>()) {}

template <Scalar T>
Factored<T>::Factored(const Operand<T>& input)
    : A(input.layout()),
      tau(BatchLayout::aligned(lesser(input.rows(), input.cols()), 1, input.count(), 1)) {
  for_each_matrix(input.count(), [&](Index b) {
    for_each(A[b], [&](T& a, Index i, Index j) { a = input.initial(b)(i, j); });
    lapack::geqrf(A[b], tau[b].data);
  });
}

template <Scalar T>
double relative_difference(HostMatrix<const T> found, HostMatrix<const T> expected) {
  double squares = 0;
  for_each(found,
           [&](T a, Index i, Index j) { squares += abs2(widen(a) - widen(expected(i, j))); });
  return squares == 0 ? 0 : std::sqrt(squares) / frobenius_norm(expected);
}

template <Scalar T>
double q_bound(const Trial& trial, Index m, Index n) {
  return qr_bounds(m, n, std::numeric_limits<Real<T>>::epsilon(), trial.tol()).residual;
}

#define INSTANTIATE(T)                                                           \
  template struct Factored<T>;                                                   \
  template double relative_difference(HostMatrix<const T>, HostMatrix<const T>); \
  template double q_bound<T>(const Trial&, Index, Index);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing
