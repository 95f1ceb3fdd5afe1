#include "testing/bench/probe.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "testing/frame/random.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {
namespace {

using Vector = std::vector<double>;

enum class Part : char { all, upper, lower, below };

/// y + op(that part of A) x.
template <class R>
Vector multiply(HostMatrix<const R> A, Part part, Op op, const Vector& x, Vector y) {
  for (Index j = 0; j < A.cols; ++j) {
    const Index first = part == Part::lower ? j : part == Part::below ? j + 1 : 0;
    const Index end = part == Part::upper ? j + 1 : A.rows;
    double sum = 0;
    for (Index i = first; i < end; ++i) {
      (op == Op::none ? y[i] : sum) += A(i, j) * x[op == Op::none ? j : i];
    }
    y[j] += sum;
  }
  return y;
}

/// Q y.
template <class R>
Vector reflect(HostMatrix<const R> V, const R* tau, Vector y) {
  for (Index j = V.cols - 1; j >= 0; --j) {
    double dot = y[j];
    for (Index i = j + 1; i < V.rows; ++i) {
      dot += V(i, j) * y[i];
    }
    y[j] -= tau[j] * dot;
    for (Index i = j + 1; i < V.rows; ++i) {
      y[i] -= tau[j] * dot * V(i, j);
    }
  }
  return y;
}

template <class R>
double error_in(Routine routine, HostMatrix<const R> A, HostMatrix<const R> F, Address extra) {
  const Index n = A.rows;
  const Vector zero(n);
  Vector x(n);
  Random random(n);
  std::ranges::generate(x, [&] { return 1 + random.uniform(); });

  Vector exact;
  Vector y;
  if (routine == Routine::potrf) {
    exact = multiply(A, Part::lower, Op::none, x, multiply(A, Part::below, Op::transpose, x, zero));
    y = multiply(F, Part::lower, Op::none, multiply(F, Part::lower, Op::transpose, x, zero), zero);
  } else {
    exact = multiply(A, Part::all, Op::none, x, zero);
    y = multiply(F, Part::upper, Op::none, x, zero);
  }
  if (routine == Routine::geqrf) {
    y = reflect<R>(F, extra, y);
  } else if (routine == Routine::getrf) {
    y = multiply(F, Part::below, Op::none, y, y);
    const auto* const pivots = static_cast<const Info*>(extra.pointer);
    for (Index j = 0; j < n; ++j) {
      if (pivots[j] <= j || pivots[j] > n) {
        return not_a_number;
      }
      std::swap(exact[j], exact[pivots[j] - 1]);
    }
  }

  double error = 0;
  for (Index i = 0; i < n; ++i) {
    error += abs2(exact[i] - y[i]);
  }
  return std::sqrt(error) / frobenius_norm(A);
}

}  // namespace

double probe_error(Routine routine, AnyMatrix A, AnyMatrix factors, Address extra) {
  return A.type == Type::s ? error_in<float>(routine, A, factors, extra)
                           : error_in<double>(routine, A, factors, extra);
}

}  // namespace tephra::testing
