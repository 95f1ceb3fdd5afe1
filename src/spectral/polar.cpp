// This is the dynamically weighted Halley iteration of Nakatsukasa, Bai and Gygi, with its weights
// held to those at which a Cholesky factorization is stable. That takes more steps than they do
// with QR, but far cheaper ones, and it needs no estimate of the condition number.
#include "src/spectral/polar.hpp"

#include <cmath>

#include "control/core/error.hpp"
#include "src/blas/blas.hpp"
#include "src/dense/auxiliary.hpp"
#include "src/dense/cholesky.hpp"
#include "src/hybrid/staging.hpp"
#include "src/spectral/guard.hpp"

namespace tephra::spectral {
namespace {

using hybrid::Temporary;

/// The map x (a + b x^2) / (1 + c x^2) that takes [least, 1] as near to 1 as any of its kind.
struct Weights {
  explicit Weights(double least) {
    const double square = least * least;
    const double d = std::cbrt(4 * (1 - square) / (square * square));
    const double root = std::sqrt(1 + d);
    a = root + std::sqrt(2 - d + 2 * (2 - square) / (square * root));
    b = (a - 1) * (a - 1) / 4;
    c = a + b - 1;
  }

  double operator()(double x) const { return x * (a + b * x * x) / (1 + c * x * x); }

  double a;
  double b;
  double c;
};

/// The least bound for which c, the condition number of what is factored, stays under 100.
constexpr double reach = 0.05;

/// X, and its Gram matrix kept up to date.
template <Scalar T>
class Iterate {
 public:
  Iterate(Queue& queue, Matrix<T> X)
      : queue_(queue),
        X_(X),
        gram_(queue, X.cols, X.cols),
        Z_(queue, X.cols, X.cols),
        Y_(queue, X.rows, X.cols) {
    form_gram();
  }

  /// Brings the singular values down to 1 at most. Returns false if they are all zero.
  bool normalize() {
    const Real<T> bound = dense::lange(queue_, dense::Norm::frobenius, *gram_);
    if (bound > 0) {
      dense::lascl<T>(queue_, std::sqrt(bound), 1, X_);
      dense::lascl<T>(queue_, bound, 1, *gram_);
    }
    return bound > 0;
  }

  [[nodiscard]] bool has_values_above(double least) { return factor(-least * least, 1); }

  /// X = b/c X + (a - b/c) X (I + c X^H X)^-1.
  void halley_step(Weights weights) {
    const auto [a, b, c] = weights;
    if (!factor(1, c)) {
      throw Error(ErrorCode::unexpected, "the polar iteration broke down");
    }
    hybrid::copy(queue_, X_, *Y_);
    for (const Op op : {Op::adjoint, Op::none}) {
      vendor::trsm(queue_, Side::right, Uplo::lower, op, Diag::non_unit, T(1), *Z_, *Y_);
    }
    combine(b / c, a - b / c);
    form_gram();
  }

  /// X = X (3 I - X^H X) / 2, which squares a small distance from unitary.
  void last_step() {
    vendor::gemm(queue_, Op::none, Op::none, T(1), X_, *gram_, T(0), *Y_);
    combine(1.5, -0.5);
  }

 private:
  static T scalar(double value) { return T(static_cast<Real<T>>(value)); }

  void form_gram() {
    vendor::herk<T>(queue_, Uplo::lower, Op::adjoint, 1, X_, 0, *gram_);
    elements::run(queue_, elements::Reflection<T>{*gram_, Uplo::lower});
  }

  /// Z Z^H = shift I + weight X^H X, if that is definite.
  bool factor(double shift, double weight) {
    blas::laset(queue_, Uplo::full, T(0), scalar(shift), Batch<T>::of(*Z_));
    elements::run(queue_, elements::Addition<T>{*Z_, scalar(weight), *gram_});
    const hybrid::Plan plan = hybrid::plan_for(hybrid::Algorithm::potrf, *Z_);
    return dense::potrf(queue_, plan, Uplo::lower, *Z_) == 0;
  }

  void combine(double of_x, double of_y) {
    dense::lascl(queue_, Real<T>(1), real(scalar(of_x)), X_);
    elements::run(queue_, elements::Addition<T>{X_, scalar(of_y), *Y_});
  }

  Queue& queue_;
  Matrix<T> X_;
  Temporary<T> gram_;
  Temporary<T> Z_;
  Temporary<T> Y_;
};

}  // namespace

template <Scalar T>
bool polarize(Queue& queue, Matrix<T> X) {
  Iterate<T> iterate(queue, X);
  if (!iterate.normalize()) {
    return false;
  }

  // Each of these steps multiplies the values under the reach by about 19, and keeps the rest over.
  const Weights steepest(reach);
  bool all_in_reach = iterate.has_values_above(reach);
  double negligible = epsilon<T> / 4;
  for (int step = 1; !all_in_reach && negligible < reach; ++step) {
    iterate.halley_step(steepest);
    negligible = steepest(negligible);
    // A test costs a third of a step, and a matrix that has failed a few is most often singular.
    if (step <= 4 || step % 3 == 1 || negligible >= reach) {
      all_in_reach = iterate.has_values_above(reach);
    }
  }

  for (double least = reach; (1 - least) * (1 - least) > epsilon<T>;) {
    const Weights weights(least);
    iterate.halley_step(weights);
    least = weights(least);
  }
  iterate.last_step();
  return all_in_reach;
}

#define TEPHRA_INSTANTIATE(T) template bool polarize(Queue&, Matrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::spectral
