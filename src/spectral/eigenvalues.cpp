// cuSOLVER's reflectors are not unitary where the squares of a column underflow, and it does not
// say so. In single precision a matrix of ones is enough for that. So its result is tested, in
// O(n^2) operations, and our own kernels take over if that fails.
#include "src/spectral/eigenvalues.hpp"

#include <algorithm>
#include <cstring>
#include <random>

#include "control/runtime/maker.hpp"
#include "control/vendor/device_blas.hpp"
#include "src/eigen/syevd.hpp"
#include "src/hybrid/staging.hpp"
#include "src/spectral/guard.hpp"

namespace tephra::spectral {
namespace {

using hybrid::column_at;
using hybrid::Temporary;

template <std::floating_point R>
Eigenvalues<R> undefined(Index n) {
  return {std::vector<R>(n, not_a_number<R>), narrow<Info>(n)};
}

/// The eigenvalues on the device, and behind them the info, so that one copy brings both.
template <std::floating_point R>
class Results {
 public:
  Results(Queue& queue, Index n) : queue_(queue), n_(n), memory_(queue, info_at() + words) {}

  [[nodiscard]] Matrix<R> values() const { return memory_->sub(0, 0, n_, 1); }
  [[nodiscard]] Info* info() const { return reinterpret_cast<Info*>(memory_->data + info_at()); }

  [[nodiscard]] Eigenvalues<R> fetch() const {
    Eigenvalues<R> found{std::vector<R>(memory_->rows)};
    hybrid::fetch(queue_, *memory_, column_at<Space::host>(found.values.data(), memory_->rows));
    std::memcpy(&found.info, &found.values[info_at()], sizeof(Info));
    found.values.resize(n_);
    return found;
  }

 private:
  static constexpr Index words = ceil_div(sizeof(Info), sizeof(R));

  [[nodiscard]] Index info_at() const { return round_up(n_, words); }

  Queue& queue_;
  Index n_;
  Temporary<R> memory_;
};

/// Of elements whose squares are in range.
template <Scalar T>
double length(const std::vector<T>& elements) {
  double squares = 0;
  for (const T element : elements) {
    squares += abs2(element);
  }
  return std::sqrt(squares);
}

/// For a few random columns X of variance 1, each of (Z^H Z - I) X is about as long as Z^H Z - I is
/// in the Frobenius norm.
template <Scalar T>
class Probes {
 public:
  Probes(Queue& queue, Index n)
      : queue_(queue), elements_(n * count), X_(queue, n, count), Y_(queue, n, count) {
    std::minstd_rand random;
    std::uniform_real_distribution<float> uniform(-std::sqrt(3.0F), std::sqrt(3.0F));
    std::ranges::generate(elements_, [&] { return T(uniform(random)); });
    hybrid::copy(queue, on_host(), *X_);
  }

  /// Does not wait.
  void apply(Matrix<T> Z) const {
    vendor::gemm(queue_, Op::none, Op::none, T(1), Z, *X_, T(0), *Y_);
    vendor::gemm(queue_, Op::adjoint, Op::none, T(1), Z, *Y_, T(-1), *X_);
  }

  [[nodiscard]] bool found_unitary() {
    hybrid::fetch(queue_, *X_, on_host());
    return length(elements_) / std::sqrt(count) <= (2.0 * X_->rows + 32) * epsilon<T>;
  }

 private:
  static constexpr Index count = 8;

  HostMatrix<T> on_host() { return {elements_.data(), X_->rows, count, X_->rows}; }

  Queue& queue_;
  std::vector<T> elements_;
  Temporary<T> X_;
  Temporary<T> Y_;
};

/// Whether these can be the eigenvalues of a matrix with that Frobenius norm.
template <std::floating_point R>
bool have_norm(const std::vector<R>& values, double norm) {
  return std::abs(length(values) - norm) <= 8 * std::sqrt(values.size()) * epsilon<R> * norm;
}

template <Scalar T>
std::optional<Eigenvalues<Real<T>>> by_vendor(Queue& queue, Job job, Uplo uplo, Matrix<T> Z,
                                              Solver<T> solve) {
  elements::run(queue, elements::Reflection<T>{Z, uplo});
  const std::optional<Scale> scale = bring_into_range(queue, Z);
  if (!scale) {
    return std::nullopt;
  }
  const Results<Real<T>> results(queue, Z.rows);
  solve(queue, job, Z, results.values().data, results.info());
  // The probes are made while the device is still at work.
  std::optional<Probes<T>> probes;
  if (job == Job::vectors) {
    probes.emplace(queue, Z.rows).apply(Z);
  }
  Eigenvalues<Real<T>> found = results.fetch();
  if (found.info != 0 || !have_norm(found.values, scale->norm) ||
      (probes && !probes->found_unitary())) {
    return std::nullopt;
  }
  for (Real<T>& value : found.values) {
    value = scale->undo(value);
  }
  return found;
}

template <Scalar T>
Eigenvalues<Real<T>> by_kernels(Queue& queue, Job job, Uplo uplo, Matrix<T> Z) {
  const Results<Real<T>> results(queue, Z.rows);
  eigen::syevd<T>(queue, {job == Job::vectors, uplo, Batch<T>::of(Z),
                          Batch<Real<T>>::of(results.values()), results.info()});
  const Eigenvalues<Real<T>> found = results.fetch();
  return found.info == 0 ? found : undefined<Real<T>>(Z.rows);
}

}  // namespace

template <Scalar T, Space Where>
Eigenvalues<Real<T>> diagonalize(Queue& queue, Job job, Uplo uplo, Matrix<T, Where> A, Matrix<T> Z,
                                 Solver<T> solver) {
  const hybrid::Route tuned = tuning::heevd_route(is_complex<T>, job == Job::vectors, A.rows);
  if (hybrid::forced_route().value_or(tuned) == hybrid::Route::vendor && !is_amd(queue.limits())) {
    hybrid::copy(queue, A, Z);
    if (auto found = by_vendor(queue, job, uplo, Z, solver)) {
      return std::move(*found);
    }
  }
  hybrid::copy(queue, A, Z);
  return by_kernels(queue, job, uplo, Z);
}

template <Scalar T>
Eigenvalues<Real<T>> diagonalize(Job job, Uplo uplo, HostMatrix<T> A) {
  Eigenvalues<Real<T>> found = undefined<Real<T>>(A.rows);
  // LAPACK ignores the imaginary parts of the diagonal, except when it scales them.
  for (Index i = 0; i < A.rows; ++i) {
    A(i, i) = real(A(i, i));
  }
  if (is_finite(A, uplo)) {
    found.info = lapack::heevd(job, uplo, A, found.values.data());
  }
  return found;
}

#define TEPHRA_INSTANTIATE(T)                                                                    \
  template Eigenvalues<Real<T>> diagonalize(Queue&, Job, Uplo, Matrix<T>, Matrix<T>, Solver<T>); \
  template Eigenvalues<Real<T>> diagonalize(Queue&, Job, Uplo, HostMatrix<T>, Matrix<T>,         \
                                            Solver<T>);                                          \
  template Eigenvalues<Real<T>> diagonalize(Job, Uplo, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::spectral
