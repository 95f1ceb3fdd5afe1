#include "tools/magma_tune/workload.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "magmablas/auxiliary/pointers.hpp"
#include "src/blas/blas.hpp"
#include "src/cholesky/cholesky.hpp"
#include "src/dense/cholesky.hpp"
#include "src/dense/lu.hpp"
#include "src/dense/qr.hpp"
#include "src/eigen/syevd.hpp"
#include "src/hybrid/staging.hpp"
#include "src/lu/getrf.hpp"
#include "src/qr/geqrf.hpp"
#include "src/svd/gesvj.hpp"
#include "tools/magma_tune/residual.hpp"

namespace tephra::tuner {
namespace {

using hybrid::column_at;

/// `count` arrays of `size` elements, one after another, and the pointers to them.
template <class T>
class Arrays {
 public:
  /// In memory of its own, unless it is given some.
  Arrays(Queue& queue, Index size, Index count, T* given = nullptr)
      : memory_(queue, given != nullptr ? 0 : size * count * sizeof(T)),
        table_(queue, count * sizeof(T*)),
        data_(given != nullptr ? given : static_cast<T*>(memory_.data())),
        size_(size),
        count_(count) {
    if (size > 0) {
      set_pointers(queue, pointers(), data_, size, count);
    }
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] T** pointers() const { return static_cast<T**>(table_.data()); }

  [[nodiscard]] Batch<T> batch(Index m, Index n = 1) const {
    return Batch<T>::from_pointers(pointers(), m, n, m, count_);
  }

  void download_last(Queue& queue, Index count, T* to) const {
    hybrid::fetch(queue, column_at<Space::device>(data_ + (count_ - count) * size_, count * size_),
                  column_at<Space::host>(to, count * size_));
  }

  [[nodiscard]] std::vector<T> last(Queue& queue, Index count) const {
    std::vector<T> values(count * size_);
    if (size_ > 0) {
      download_last(queue, count, values.data());
    }
    return values;
  }

 private:
  Scratch memory_;
  Scratch table_;
  T* data_;
  Index size_;
  Index count_;
};

template <Scalar T>
class TypedWorkload final : public Workload {
 public:
  TypedWorkload(Bench& bench, const Problem& problem)
      : bench_(bench),
        queue_(bench.queue()),
        routine_(problem.routine),
        m_(problem.shape.m),
        n_(problem.shape.n),
        k_(lesser(m_, n_)),
        count_(problem.shape.count),
        checked_(std::clamp<Index>(32768 / (m_ * n_), 1, lesser<Index>(count_, 8))),
        A_(queue_, m_ * n_, count_, reinterpret_cast<T*>(bench.fill<Real<T>>(0))),
        tau_(queue_, is(Routine::geqrf_batched) || is(Routine::geqrf) ? k_ : 0, count_),
        pivots_(queue_, is(Routine::getrf_batched) ? k_ : 0, count_),
        values_(queue_, is(Routine::syevd_batched) || is(Routine::gesvj_batched) ? k_ : 0, count_),
        V_(queue_, is(Routine::gesvj_batched) ? n_ * n_ : 0, count_),
        info_(queue_, 1, count_),
        host_pivots_(k_) {
    restore();
    T* const input = download();
    for (Index b = 0; b < checked_; ++b) {
      images_.emplace_back(routine_, HostMatrix<T>{input + b * m_ * n_, m_, n_, m_});
    }
  }

  void restore() override {
    bench_.fill<Real<T>>(m_ * n_ * count_ * (is_complex<T> ? 2 : 1));
    if (is_cholesky(routine_)) {
      // Over twice the spectral radius of the rest.
      const T diagonal = static_cast<Real<T>>(4 * std::sqrt(n_));
      blas::laset(queue_, Uplo::full, diagonal, diagonal,
                  Batch<T>::strided(A_.data(), n_ * n_, 1, n_, n_ + 1, count_));
    }
    queue_.sync();
  }

  void run() override {
    batched_ ? run_batched() : run_single();
    queue_.sync();
  }

  bool is_right() override {
    T* const A = download();
    const std::vector<T> tau = tau_.last(queue_, checked_);
    const std::vector<Info> pivots =
        is(Routine::getrf) ? host_pivots_ : pivots_.last(queue_, checked_);
    const std::vector<Real<T>> values = values_.last(queue_, checked_);
    std::vector<T> V = V_.last(queue_, checked_);
    bool right = true;
    for (Index b = 0; b < checked_; ++b) {
      const auto part = [&](auto& all) { return all.data() + b * std::ssize(all) / checked_; };
      right = right && images_[b].matches(Factors<T>{{A + b * m_ * n_, m_, n_, m_},
                                                     part(tau),
                                                     part(pivots),
                                                     part(values),
                                                     {part(V), n_, n_, n_}});
    }
    return right;
  }

 private:
  [[nodiscard]] bool is(Routine routine) const { return routine_ == routine; }

  T* download() {
    auto* const matrices = static_cast<T*>(bench_.staging(checked_ * m_ * n_ * sizeof(T)));
    A_.download_last(queue_, checked_, matrices);
    return matrices;
  }

  void run_batched() {
    const Batch<T> A = A_.batch(m_, n_);
    if (is(Routine::geqrf_batched)) {
      const Scratch work(queue_, qr::geqrf_workspace<T>(qr::limits_of(queue_), m_, n_, count_));
      qr::geqrf(queue_, A, tau_.batch(k_), info_.data(), work.data());
    } else if (is(Routine::getrf_batched)) {
      lu::getrf<T>(queue_, A, {{pivots_.pointers()}, info_.data()});
    } else if (is(Routine::potrf_batched)) {
      cholesky::potrf(queue_, Uplo::lower, A, info_.data());
    } else if (is(Routine::syevd_batched)) {
      eigen::syevd<T>(queue_, {true, Uplo::lower, A, values_.batch(k_), info_.data()});
    } else {
      svd::gesvj<T>(queue_, A, {A, values_.batch(k_), V_.batch(n_, n_)}, info_.data());
    }
  }

  void run_single() {
    using hybrid::Algorithm;
    const Matrix<T> A{A_.data(), m_, n_, m_};
    if (is(Routine::geqrf)) {
      dense::geqrf(queue_, hybrid::plan_for(Algorithm::geqrf, A), A, tau_.data());
    } else if (is(Routine::getrf)) {
      dense::getrf(queue_, hybrid::plan_for(Algorithm::getrf, A), A, host_pivots_.data());
    } else {
      dense::potrf(queue_, hybrid::plan_for(Algorithm::potrf, A), Uplo::lower, A);
    }
  }

  Bench& bench_;
  Queue& queue_;
  Routine routine_;
  bool batched_ = traits_of(routine_).batched();
  Index m_;
  Index n_;
  Index k_;
  Index count_;
  Index checked_;
  Arrays<T> A_;
  Arrays<T> tau_;
  Arrays<Info> pivots_;
  Arrays<Real<T>> values_;
  Arrays<T> V_;
  Arrays<Info> info_;
  std::vector<Info> host_pivots_;
  std::vector<Image> images_;
};

template <std::floating_point R>
void upload_random(Queue& queue, const Scratch& to, Index count) {
  std::mt19937 random(1);
  std::vector<R> numbers(count);
  for (R& number : numbers) {
    number = static_cast<R>(std::ldexp(static_cast<double>(random()), -31) - 1);
  }
  hybrid::copy(queue, column_at<Space::host>(numbers.data(), count),
               column_at<Space::device>(static_cast<R*>(to.data()), count));
  queue.sync();
}

}  // namespace

Bench::Bench(Queue& queue, Index capacity, Index period)
    : queue_(queue),
      capacity_(capacity),
      period_(period),
      singles_(queue, period * sizeof(float)),
      doubles_(queue, period * sizeof(double)),
      matrices_(queue, capacity) {
  upload_random<float>(queue, singles_, period);
  upload_random<double>(queue, doubles_, period);
}

bool Bench::holds(const Problem& problem) const {
  const auto [m, n, count] = problem.shape;
  return m * n <= capacity_ / problem.element_bytes() / count;
}

template <std::floating_point R>
R* Bench::fill(Index count) const {
  auto* const numbers = static_cast<R*>((std::same_as<R, float> ? singles_ : doubles_).data());
  auto* const to = static_cast<R*>(matrices_.data());
  for (const auto [first, size] : Blocks{count, period_}) {
    hybrid::copy(queue_, column_at<Space::device>(numbers, size),
                 column_at<Space::device>(to + first, size));
  }
  return to;
}

void* Bench::staging(std::size_t bytes) {
  staging_.resize(greater(bytes, staging_.size()));
  return staging_.data();
}

std::unique_ptr<Workload> Workload::make(Bench& bench, const Problem& problem) {
  return with_scalar(problem.precision, [&]<Scalar T>(T) -> std::unique_ptr<Workload> {
    return std::make_unique<TypedWorkload<T>>(bench, problem);
  });
}

}  // namespace tephra::tuner
