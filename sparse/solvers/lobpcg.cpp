// The basis is [X P W]: the Ritz vectors, their last steps, and their preconditioned residuals. It
// is kept orthonormal, after Duersch, Shao, Yang and Gu, so no Gram matrix can turn singular.
#include "sparse/solvers/lobpcg.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "control/vendor/blas.hpp"
#include "control/vendor/lapack.hpp"
#include "sparse/solvers/basis.hpp"

namespace tephra::sparse {
namespace {

/// The coefficients of [X P], given all eigenvectors C of the projection. P lies among the other
/// Ritz vectors, and spans with the new X all that the old X had: the first k rows of C.
template <Scalar T>
Small<T> next_coefficients(Small<T>& C, Index k) {
  const Index others = C.cols - k;
  const Index steps = lesser(k, others);
  Small<T> next(C.rows, k + steps);
  std::copy_n(C.elements.begin(), C.rows * k, next.elements.begin());
  if (steps == 0) {
    return next;
  }
  Small<T> Q(others, k);
  for (Index j = 0; j < k; ++j) {
    for (Index i = 0; i < others; ++i) {
      Q(i, j) = conj(C(j, k + i));
    }
  }
  Small<T> tau(steps, 1);
  lapack::geqrf(Q.view(), tau.elements.data());
  lapack::ungqr(Q.view().columns(0, steps), tau.view());
  cpu_blas::gemm<T>(Op::none, Op::none, 1, C.view().columns(k, others), Q.view().columns(0, steps),
                    0, next.view().columns(k, steps));
  return next;
}

template <Scalar T>
class Lobpcg {
 public:
  Lobpcg(const System<T>& system, Index k, const Request& request)
      : system_(system),
        engine_(system.engine),
        request_(request),
        n_(system.rows()),
        k_(k),
        size_(typical_size(engine_, system.A.matrix())),
        gain_(gain_for<T>(size_)),
        basis_(engine_, system.A, 3 * k),
        residuals_(engine_.queue, n_, k),
        sums_(engine_.queue, k) {}

  /// From the guesses and k random vectors, which make up for any that are poor or missing.
  void start(const View<T>& guesses) {
    for (Index j = 0; j < guesses.cols; ++j) {
      copy(engine_.queue, basis_.vector(j), guesses.column(j), n_);
    }
    extend(guesses.cols);
    std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): every run is to give the same result.
    std::vector<T> column(n_);
    do {
      for (Index j = 0; j < k_; ++j) {
        std::ranges::generate(column, [&] { return cast<T>(random() * 0x1p-31 - 1); });
        copy(engine_.queue, basis_.vector(basis_.size() + j), column.data(), n_);
      }
      extend(k_);
    } while (basis_.size() < k_);
    project();
  }

  /// Returns false if the residuals hold nothing new.
  bool iterate() {
    Index count = 0;
    for (Index j = 0; j < k_; ++j) {
      if (!has_converged(j)) {
        // Either way, the candidate's norm is near 1.
        T* const candidate = basis_.vector(basis_.size() + count++);
        T* const r = system_.M != nullptr ? residuals_[j] : candidate;
        const double divisor = norms_[j] * gain_ * (system_.M != nullptr ? gain_ : 1);
        for_rows(engine_, n_, Divide<T>{residuals_[j], divisor, r});
        precondition(engine_, system_.M, r, candidate);
      }
    }
    const bool grew = extend(count) > 0;
    project();
    return grew;
  }

  /// Forgets P, and what rounding has done to X and A X, so that the residuals are true.
  void refresh() {
    basis_.clear();
    fail_if(extend(k_) < k_, Outcome::breakdown);
    project();
  }

  [[nodiscard]] bool has_converged() const {
    bool all = true;
    for (Index j = 0; j < k_; ++j) {
      all = all && has_converged(j);
    }
    return all;
  }

  [[nodiscard]] double residual() const { return std::ranges::max(norms_); }
  [[nodiscard]] Index products() const { return products_; }

  void deliver(Real<T>* values, const View<T>& vectors) const {
    std::copy_n(values_.begin(), k_, values);
    for (Index j = 0; j < k_; ++j) {
      copy(engine_.queue, vectors.column(j), basis_.vector(j), n_);
    }
  }

 private:
  [[nodiscard]] bool has_converged(Index j) const {
    const double scale = greater<double>(std::fabs(values_[j]), size_);
    return norms_[j] <= greater(request_.absolute, request_.relative * scale);
  }

  Index extend(Index count) {
    const Index before = basis_.size();
    basis_.extend(count);
    products_ += basis_.size() - before;
    return basis_.size() - before;
  }

  /// The Rayleigh-Ritz step. It leaves the new residuals times the gain, and their plain norms.
  void project() {
    Small<T> C = basis_.projection();
    values_ = C.diagonalize();
    basis_.rotate(next_coefficients(C, k_));
    for (Index j = 0; j < k_; ++j) {
      const Factors<T> factors{gain_, -gain_ * values_[j]};
      for_rows(engine_, n_,
               Blend<T>{basis_.image(j), basis_.vector(j), residuals_[j], nullptr, factors});
      conclude(engine_, Keep<T>{sums_.data() + j});
    }
    norms_.clear();
    for (const Sums<T>& sums : download(engine_.queue, sums_.data(), k_)) {
      norms_.push_back(std::sqrt(sums.squares) / gain_);
    }
  }

  const System<T>& system_;
  Engine<T>& engine_;
  const Request& request_;
  Index n_;
  Index k_;
  double size_;
  Real<T> gain_;
  Basis<T> basis_;
  Work<T> residuals_;
  Work<Sums<T>> sums_;
  std::vector<Real<T>> values_;
  std::vector<double> norms_;
  Index products_ = 0;
};

}  // namespace

template <Scalar T>
Report lobpcg(const System<T>& system, const View<T>& guesses, Real<T>* values,
              const View<T>& vectors, const Request& request) {
  Lobpcg<T> method(system, vectors.cols, request);
  method.start(guesses);
  Report report;
  report.estimate = report.residual = report.first_residual = method.residual();
  request.observe(0, report.residual);
  while (!method.has_converged() && report.outcome == Outcome::success) {
    const double before = report.residual;
    bool grew = true;
    while (grew && !method.has_converged() && report.iterations < request.most_iterations) {
      grew = method.iterate();
      request.observe(++report.iterations, method.residual());
    }
    report.estimate = method.residual();
    method.refresh();
    report.residual = method.residual();
    if (!method.has_converged() && report.iterations >= request.most_iterations) {
      report.outcome = Outcome::iteration_limit;
    } else if (!method.has_converged() && report.residual >= before) {
      report.outcome = Outcome::stagnation;
    }
  }
  report.products = method.products();
  method.deliver(values, vectors);
  return report;
}

#define TEPHRA_INSTANTIATE(T)                                                        \
  template Report lobpcg(const System<T>&, const View<T>&, Real<T>*, const View<T>&, \
                         const Request&);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::sparse
