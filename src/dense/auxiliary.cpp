#include "src/dense/auxiliary.hpp"

#include <cmath>

#include "control/core/limits.hpp"
#include "control/vendor/device_blas.hpp"
#include "src/hybrid/staging.hpp"

namespace tephra::dense {

using blas::Strided;
using elements::Fold;

template <Scalar T>
void lascl(Queue& queue, Real<T> from, Real<T> to, Matrix<T> A, Index below, Index above) {
  elements::Scaling<T> scaling{A, below, above, 1, to / from};
  if (!std::isnormal(scaling.last) && to != 0 && std::isfinite(to) && std::isfinite(from)) {
    // Three steps the same way leave the range only if the result does, and only the last rounds.
    int up = 0;
    int down = 0;
    const Real<T> fraction = std::frexp(to, &up) / std::frexp(from, &down);
    const int third = (up - down) / 3;
    scaling.step = std::ldexp(Real<T>(1), third);
    scaling.last = std::ldexp(fraction, up - down - 2 * third);
  }
  elements::run(queue, scaling);
}

template <Scalar T>
void fold_rows(Queue& queue, elements::Folding<T> folding, Real<T>* results) {
  constexpr Index least_part = 32;
  constexpr Index threads_to_fill_a_card = 1 << 18;
  const Index rows = folding.A.rows;
  if (folding.A.cols <= least_part || rows == 0) {
    folding.results = results;
    elements::run(queue, folding);
    return;
  }
  folding.parts = lesser(ceil_div(folding.A.cols, least_part),
                         greater(least_part, threads_to_fill_a_card / rows));
  const hybrid::Temporary<Real<T>> parts(queue, rows * folding.parts);
  folding.results = parts->data;
  elements::run(queue, folding);
  fold_rows<Real<T>>(queue, {folding.fold, folding.folded()}, results);
}

template <Scalar T>
Real<T> lange(Queue& queue, Norm norm, Matrix<T> A, Uplo stored) {
  if (A.empty()) {
    return 0;
  }
  const bool sums = norm == Norm::one || norm == Norm::infinity;
  const Fold across = norm == Norm::frobenius ? Fold::euclidean : Fold::largest;
  const bool by_columns = stored == Uplo::full && (sums ? norm == Norm::one : A.cols < A.rows);
  const Strided<T> lines = Strided<T>::of(A).transposed(by_columns);

  const hybrid::Temporary<Real<T>> norms(queue, lines.rows + 1);
  Real<T>* const result = norms->data + lines.rows;
  fold_rows<T>(queue, {sums ? Fold::sum : across, lines, stored}, norms->data);
  fold_rows<Real<T>>(queue, {across, {norms->data, 1, lines.rows, 0, 1}}, result);
  return hybrid::fetch(queue, result);
}

// cuBLAS loses digits as the elements near underflow.
template <Scalar T>
Real<T> nrm2(Queue& queue, Vector<T> x) {
  const Real<T> norm = vendor::nrm2(queue, x);
  const bool doubtful = x.inc > 0 && norm < std::sqrt(least_normal<T>);
  return doubtful ? lange(queue, Norm::frobenius, Matrix<T>{x.data, 1, x.size, x.inc}) : norm;
}

template <Scalar T>
void exchange_columns(Queue& queue, Matrix<T> A, Index first,
                      Vector<const Info, Space::host> pivots) {
  for (const auto [start, count] : Blocks{pivots.size, elements::Exchanges<T>::capacity}) {
    elements::Exchanges<T> exchanges{A};
    for (Index step = start; step < start + count; ++step) {
      const Index k = pivots.inc < 0 ? pivots.size - 1 - step : step;
      Info* const pair = exchanges.pairs[exchanges.count];
      pair[0] = static_cast<Info>(first + k);
      pair[1] = pivots.data[k * std::abs(pivots.inc)] - 1;
      exchanges.count += pair[0] == pair[1] ? 0 : 1;
    }
    elements::run(queue, exchanges);
  }
}

#define TEPHRA_INSTANTIATE(T)                                             \
  template void lascl(Queue&, Real<T>, Real<T>, Matrix<T>, Index, Index); \
  template void fold_rows(Queue&, elements::Folding<T>, Real<T>*);        \
  template Real<T> lange(Queue&, Norm, Matrix<T>, Uplo);                  \
  template Real<T> nrm2(Queue&, Vector<T>);                               \
  template void exchange_columns(Queue&, Matrix<T>, Index, Vector<const Info, Space::host>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::dense
