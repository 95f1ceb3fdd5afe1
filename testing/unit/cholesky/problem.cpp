#include "testing/unit/cholesky/problem.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "src/api/on_queue.hpp"
#include "src/cholesky/cholesky.hpp"
#include "testing/frame/cholesky_check.hpp"
#include "testing/frame/dense.hpp"
#include "testing/frame/generate.hpp"
#include "testing/frame/operand.hpp"
#include "testing/unit/support/buffer.hpp"

namespace tephra::test::cholesky {
namespace {

using testing::MatrixKind;
using testing::pick;

constexpr Info stale_info = -77;

template <class T>
bool same_bits(const T* a, const T* b, Index size) {
  return std::memcmp(static_cast<const void*>(a), b, size * sizeof(T)) == 0;
}

/// Matrices that follow one another on the device, and their first contents.
template <Scalar T>
struct Matrices {
  using R = Real<T>;
  static constexpr Index parts = is_complex<T> ? 2 : 1;

  /// They are square if `width` is negative.
  Matrices(const Recipe& recipe, Info width)
      : rows(recipe.orders),
        cols(width < 0 ? rows : std::vector<Info>(rows.size(), width)),
        lds(leading_dimensions(recipe)),
        starts(layout()),
        input(starts.back(), std::numeric_limits<R>::quiet_NaN()),
        device(starts.back()),
        pointers(addresses(), recipe.arrays) {}

  [[nodiscard]] HostMatrix<T> view(std::vector<R>& all, Index b) const {
    return {reinterpret_cast<T*>(all.data() + starts[b]), rows[b], cols[b], lds[b]};
  }

  [[nodiscard]] auto array() const {
    return reinterpret_cast<testing::CScalar<T>**>(pointers.data());
  }

  [[nodiscard]] bool repeats_first(const std::vector<R>& all, Index b) const {
    return same_bits(all.data() + starts[b], all.data() + starts[0], starts[1] - starts[0]);
  }

  [[nodiscard]] bool holds_input(const std::vector<R>& all) const {
    return same_bits(all.data(), input.data(), starts.back());
  }

  std::vector<Info> rows;
  std::vector<Info> cols;
  std::vector<Info> lds;
  std::vector<Index> starts;
  std::vector<R> input;
  Buffer<R> device;
  Buffer<T*> pointers;

 private:
  static std::vector<Info> leading_dimensions(const Recipe& recipe) {
    std::vector<Info> sizes = recipe.orders;
    std::ranges::for_each(sizes, [&](Info& size) { size += recipe.padding; });
    return sizes;
  }

  [[nodiscard]] std::vector<Index> layout() const {
    std::vector<Index> offsets{1};
    for (std::size_t b = 0; b < rows.size(); ++b) {
      offsets.push_back(offsets.back() + parts * lds[b] * cols[b]);
    }
    return offsets;
  }

  [[nodiscard]] std::vector<T*> addresses() const {
    std::vector<T*> all(rows.size());
    for (std::size_t b = 0; b < rows.size(); ++b) {
      all[b] = rows[b] == 0 ? nullptr : reinterpret_cast<T*>(device.data() + starts[b]);
    }
    return all;
  }
};

template <Scalar T>
HostMatrix<const T> leading(HostMatrix<T> A, Index rows, Index cols) {
  return {A.data, rows, cols, A.ld};
}

template <Scalar T>
class Typed final : public Problem {
  using R = Real<T>;

 public:
  explicit Typed(const Recipe& recipe)
      : recipe_(recipe),
        uplo_(recipe.uplo == Uplo::lower ? MagmaLower : MagmaUpper),
        n_(std::ranges::max(recipe.orders)),
        ld_(n_ + recipe.padding),
        count_(static_cast<Info>(recipe.orders.size())),
        A_(recipe, -1),
        B_(recipe, recipe.nrhs),
        orders_(A_.rows, recipe.arrays),
        lds_(A_.lds, recipe.arrays),
        info_(count_, recipe.arrays) {
    Typed::refill(1);
  }

  void refill(unsigned seed) override {
    for (Index b = 0; b < count_; ++b) {
      if (recipe_.copies && b > 0) {
        for (Matrices<T>* all : {&A_, &B_}) {
          std::copy(all->input.begin() + all->starts[0], all->input.begin() + all->starts[1],
                    all->input.begin() + all->starts[b]);
        }
      } else {
        fill(b, Index{seed} * count_ + b);
      }
    }
    for (const auto& [b, row, col, value] : recipe_.plants) {
      const HostMatrix<T> A = A_.view(A_.input, b);
      for (Index k = 0; row == col && k < A.rows; ++k) {
        lower(A, greater(row, k), lesser(row, k)) = 0;
      }
      lower(A, row, col) = static_cast<R>(value);
    }
    A_.device.upload(A_.input);
    B_.device.upload(B_.input);
    info_.upload(std::vector<Info>(count_, stale_info));
  }

  magma_int_t potrf(magma_queue_t queue) override {
    return pick<T>(magma_spotrf_batched, magma_dpotrf_batched, magma_cpotrf_batched,
                   magma_zpotrf_batched)(uplo_, n_, A_.array(), ld_, info_.data(), count_, queue);
  }

  magma_int_t potrs(magma_queue_t queue) override {
    const auto routine = pick<T>(magma_spotrs_batched, magma_dpotrs_batched, magma_cpotrs_batched,
                                 magma_zpotrs_batched);
    return routine(uplo_, n_, recipe_.nrhs, A_.array(), ld_, B_.array(), ld_, count_, queue);
  }

  magma_int_t posv(magma_queue_t queue) override {
    const auto routine =
        pick<T>(magma_sposv_batched, magma_dposv_batched, magma_cposv_batched, magma_zposv_batched);
    return routine(uplo_, n_, recipe_.nrhs, A_.array(), ld_, B_.array(), ld_, info_.data(), count_,
                   queue);
  }

  magma_int_t potrf_vbatched(magma_queue_t queue) override {
    const auto routine = pick<T>(magma_spotrf_vbatched, magma_dpotrf_vbatched,
                                 magma_cpotrf_vbatched, magma_zpotrf_vbatched);
    return routine(uplo_, orders_.data(), A_.array(), lds_.data(), info_.data(), count_, queue);
  }

  magma_int_t potrf_nocheck(magma_int_t max_n, magma_queue_t queue) override {
    const auto routine =
        pick<T>(magma_spotrf_vbatched_max_nocheck, magma_dpotrf_vbatched_max_nocheck,
                magma_cpotrf_vbatched_max_nocheck, magma_zpotrf_vbatched_max_nocheck);
    return routine(uplo_, orders_.data(), A_.array(), lds_.data(), info_.data(), count_, max_n,
                   queue);
  }

  void potrf(const tuning::PotrfPlan& plan, magma_queue_t queue) override {
    T** const pointers = A_.pointers.data();
    const Batch<T> A = std::ranges::min(A_.rows) == n_
                           ? Batch<T>::from_pointers(pointers, n_, n_, ld_, count_)
                           : Batch<T>::variable(pointers, orders_.data(), orders_.data(),
                                                lds_.data(), n_, n_, count_);
    tephra::cholesky::potrf(*queue, recipe_.uplo, A, info_.data(), &plan);
  }

  [[nodiscard]] std::string fault() const override {
    Contents before{A_.input, B_.input};
    Contents after{A_.device.download(), B_.device.download()};
    const std::vector<Info> info = info_.download();
    // Last to first, because judging a matrix puts its input back.
    for (Index b = count_ - 1; b >= 0; --b) {
      std::string found;
      if (info[b] != expected_info(b)) {
        found = "info is " + std::to_string(info[b]);
      } else if (!recipe_.copies || b == 0) {
        found = judge(b, before, after);
      } else if (!A_.repeats_first(after.A, b) || !B_.repeats_first(after.B, b)) {
        found = "it differs from the first";
      }
      if (!found.empty()) {
        return "matrix " + std::to_string(b) + " of order " + std::to_string(A_.rows[b]) + ": " +
               found;
      }
      restore(b, before, after);
    }
    const bool confined = same_bits(after.A.data(), before.A.data(), A_.starts.back());
    return confined && B_.holds_input(after.B) ? "" : "something else was written";
  }

  [[nodiscard]] bool untouched() const override {
    return A_.holds_input(A_.device.download()) && B_.holds_input(B_.device.download()) &&
           std::ranges::count(info_.download(), stale_info) == count_;
  }

 private:
  struct Contents {
    std::vector<R> A;
    std::vector<R> B;
  };

  [[nodiscard]] T& lower(HostMatrix<T> A, Index i, Index j) const {
    return recipe_.uplo == Uplo::lower ? A(i, j) : A(j, i);
  }

  void fill(Index b, Index seed) {
    const HostMatrix<T> A = A_.view(A_.input, b);
    testing::Dense<T> whole(A.rows, A.rows);
    testing::generate(whole.view(), recipe_.cond == 0 ? MatrixKind::ones : MatrixKind::poev, seed,
                      recipe_.cond);
    const R scale = std::ldexp(R(1), recipe_.exponent);
    testing::for_each(whole.view(), [&](T value, Index i, Index j) {
      if (i > j) {
        lower(A, i, j) = value * scale;
      } else if (i == j) {
        *reinterpret_cast<R*>(&A(i, i)) = real(value) * scale;
      }
    });
    testing::generate(B_.view(B_.input, b), MatrixKind::rands, seed);
  }

  [[nodiscard]] Index expected_info(Index b) const {
    Index first = recipe_.cond == 0 ? 1 : A_.rows[b];
    for (const Plant& plant : recipe_.plants) {
      first = plant.matrix != b || plant.value > 0 ? first : lesser(first, plant.row);
    }
    return first < A_.rows[b] ? first + 1 : 0;
  }

  [[nodiscard]] std::string judge(Index b, Contents& before, Contents& after) const {
    constexpr double epsilon = std::numeric_limits<R>::epsilon();
    const HostMatrix<T> A = A_.view(before.A, b);
    const HostMatrix<T> factor = A_.view(after.A, b);
    const Index info = expected_info(b);
    const Index n = info == 0 ? A.rows : info - 1;
    // A norm would not notice a tiny pivot, and would notice nothing but a huge one.
    for (const auto& [matrix, row, col, value] : recipe_.plants) {
      if (matrix == b && row < n) {
        if (!(factor(row, row) == T(std::sqrt(static_cast<R>(value))))) {
          return "a planted pivot has the wrong root";
        }
        A(row, row) = factor(row, row) = 1;
      }
    }

    const double bound = testing::cholesky_bound(n, epsilon, 4);
    double error =
        testing::cholesky_residual(recipe_.uplo, leading(A, n, n), leading(factor, n, n));
    if (error <= bound && info == 0) {
      error = testing::hermitian_solve_residual(recipe_.uplo, leading(A, n, n),
                                                leading(B_.view(before.B, b), n, recipe_.nrhs),
                                                leading(B_.view(after.B, b), n, recipe_.nrhs));
    }
    return error <= bound ? "" : "a residual is " + std::to_string(error / epsilon) + " epsilon";
  }

  /// Undoes all that a routine may do to matrix b.
  void restore(Index b, Contents& before, Contents& after) const {
    const HostMatrix<T> A = A_.view(before.A, b);
    const HostMatrix<T> B = B_.view(before.B, b);
    testing::for_each(A_.view(after.A, b), [&](T& element, Index i, Index j) {
      if (recipe_.uplo == Uplo::lower ? i >= j : i <= j) {
        element = A(i, j);
      }
    });
    if (expected_info(b) == 0) {
      testing::for_each(B_.view(after.B, b), [&](T& x, Index i, Index j) { x = B(i, j); });
    }
  }

  Recipe recipe_;
  magma_uplo_t uplo_;
  Info n_;
  Info ld_;
  Info count_;
  Matrices<T> A_;
  Matrices<T> B_;
  Buffer<Info> orders_;
  Buffer<Info> lds_;
  Buffer<Info> info_;
};

}  // namespace

std::unique_ptr<Problem> Problem::make(const Recipe& recipe) {
  switch (recipe.precision) {
    case Precision::s:
      return std::make_unique<Typed<float>>(recipe);
    case Precision::d:
      return std::make_unique<Typed<double>>(recipe);
    case Precision::c:
      return std::make_unique<Typed<Complex<float>>>(recipe);
    default:
      return std::make_unique<Typed<Complex<double>>>(recipe);
  }
}

}  // namespace tephra::test::cholesky
