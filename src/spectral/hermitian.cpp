#include "src/spectral/hermitian.hpp"

#include <algorithm>

#include "control/vendor/blas.hpp"
#include "control/vendor/lapack_cholesky.hpp"
#include "src/dense/cholesky.hpp"
#include "src/dense/oriented.hpp"
#include "src/hybrid/room.hpp"
#include "src/spectral/guard.hpp"

namespace tephra::spectral {
namespace {

using hybrid::Route;
using hybrid::Temporary;

template <Scalar T, Space Where>
Route route_of(Queue& queue, Job job, Matrix<T, Where> A) {
  return route_for(queue, tuning::Spectral::hermitian, job == Job::vectors, A);
}

/// Moves the chosen eigenvalues to the caller, or all of them after a failure.
template <std::floating_point R>
Outcome choose(const Eigenvalues<R>& found, Wanted<R> wanted) {
  const auto& [values, info] = found;
  if (info != 0) {
    std::ranges::copy(values, wanted.w);
    return {info};
  }
  const auto& [interval, least, most] = wanted.selection;
  const auto count_up_to = [&](double bound) -> Index {
    return std::ranges::upper_bound(found.values, bound) - found.values.begin();
  };
  const Index first = interval ? count_up_to(interval->above) : least;
  const Index end = interval ? count_up_to(interval->up_to) : lesser(most, std::ssize(values));
  std::copy(values.begin() + first, values.begin() + end, wanted.w);
  return {0, {first, end - first}};
}

/// The columns of Z that the caller is to get.
template <Scalar T, Space Where>
Matrix<T, Where> chosen_vectors(Job job, Outcome outcome, Matrix<T, Where> Z) {
  return Z.columns(outcome.chosen.first, job == Job::vectors ? outcome.chosen.size : 0);
}

template <Scalar T>
Outcome solve_on_cpu(Wanted<Real<T>> wanted, Uplo uplo, HostMatrix<T> A) {
  const Outcome outcome = choose(diagonalize(wanted.job, uplo, A), wanted);
  const HostMatrix<T> Z = chosen_vectors(wanted.job, outcome, A);
  for (Index j = 0; j < Z.cols && Z.data != A.data; ++j) {
    std::copy_n(&Z(0, j), Z.rows, &A(0, j));
  }
  return outcome;
}

template <Scalar T, Space Where>
Outcome solve_on_device(Queue& queue, Wanted<Real<T>> wanted, Uplo uplo, Matrix<T, Where> A) {
  const Temporary<T> Z(queue, A.rows, A.cols);
  const Outcome outcome = choose(diagonalize(queue, wanted.job, uplo, A, *Z), wanted);
  hybrid::copy(queue, chosen_vectors(wanted.job, outcome, *Z), A);
  queue.sync();
  return outcome;
}

/// With B = L L^H, the standard problem is that of L^-1 A L^-H for type 1, and else of L^H A L.
/// Its vectors y give x = L y for type 3, and else x = L^-H y.
struct Congruence {
  int type;
  Uplo uplo;

  /// What makes L of the stored factor, and what makes L^H.
  [[nodiscard]] Op plain() const { return uplo == Uplo::lower ? Op::none : Op::adjoint; }
  [[nodiscard]] Op adjoint() const { return dense::flipped(plain()); }

  // A square root is never subnormal, so the vendor's trsm is safe here.
  template <Scalar T>
  void reduce(Queue& queue, Matrix<T> factor, Matrix<T> A) const {
    const auto apply = type == 1 ? vendor::trsm<T> : vendor::trmm<T>;
    const Op op = type == 1 ? plain() : adjoint();
    elements::run(queue, elements::Reflection<T>{A, uplo});
    apply(queue, Side::left, uplo, op, Diag::non_unit, T(1), factor, A);
    apply(queue, Side::right, uplo, dense::flipped(op), Diag::non_unit, T(1), factor, A);
  }

  template <Scalar T>
  void restore(Queue& queue, Matrix<T> factor, Matrix<T> Y) const {
    const auto apply = type == 3 ? vendor::trmm<T> : vendor::trsm<T>;
    apply(queue, Side::left, uplo, type == 3 ? plain() : adjoint(), Diag::non_unit, T(1), factor,
          Y);
  }

  template <Scalar T>
  void restore(HostMatrix<T> factor, HostMatrix<T> Y) const {
    const auto apply = type == 3 ? cpu_blas::trmm<T> : cpu_blas::trsm<T>;
    apply(Side::left, uplo, type == 3 ? plain() : adjoint(), Diag::non_unit, T(1), factor, Y);
  }
};

/// The outcome if B's leading minor of that order is not positive.
Outcome indefinite(Index n, Index order) {
  return {narrow<Info>(n + order)};
}

/// An infinity on B's diagonal passes the factorization, and would leave zeros in the problem.
template <Scalar T>
Index first_infinite_pivot(HostMatrix<T> B) {
  for (Index i = 0; i < B.rows; ++i) {
    if (!std::isfinite(real(B(i, i)))) {
      return i + 1;
    }
  }
  return 0;
}

template <Scalar T>
Outcome solve_on_cpu(Wanted<Real<T>> wanted, Congruence congruence, HostMatrix<T> A,
                     HostMatrix<T> B) {
  const auto [type, uplo] = congruence;
  if (const Info order = lapack::potrf(uplo, B); order != 0) {
    return indefinite(B.rows, order);
  }
  lapack::hegst(type, uplo, A, B);
  const Outcome outcome = solve_on_cpu(wanted, uplo, A);
  if (const Index count = chosen_vectors(wanted.job, outcome, A).cols; count > 0) {
    congruence.restore(B, A.columns(0, count));
  }
  return outcome;
}

/// hybrid::fetch goes by strips, whose latencies a small problem would feel.
template <Scalar T>
void fetch_triangle(Queue& queue, Uplo uplo, Matrix<T> from, HostMatrix<T> to) {
  constexpr Index largest_in_one_copy = 1024;
  const Index n = from.rows;
  if (n > largest_in_one_copy) {
    hybrid::fetch(queue, uplo, from, to);
    return;
  }
  const Temporary<T, Space::host> staged(queue, n, n);
  hybrid::fetch(queue, from, *staged);
  for (Index j = 0; j < n; ++j) {
    const Index top = uplo == Uplo::lower ? j : 0;
    std::copy_n(&(*staged)(top, j), uplo == Uplo::lower ? n - j : j + 1, &to(top, j));
  }
}

template <Scalar T>
Outcome solve_on_device(Queue& queue, Wanted<Real<T>> wanted, Congruence congruence,
                        HostMatrix<T> A, HostMatrix<T> B) {
  const Uplo uplo = congruence.uplo;
  const Temporary<T> Z(queue, A.rows, A.cols);
  const Temporary<T> reduced(queue, A.rows, A.cols);
  const Temporary<T> factor(queue, B.rows, B.cols);
  hybrid::copy(queue, B, *factor);
  const Info order =
      dense::potrf(queue, hybrid::plan_for(hybrid::Algorithm::potrf, *factor), uplo, *factor);
  if (order != 0) {
    return indefinite(B.rows, order);
  }
  hybrid::copy(queue, A, *reduced);
  congruence.reduce(queue, *factor, *reduced);
  const Outcome outcome = choose(diagonalize(queue, wanted.job, uplo, *reduced, *Z), wanted);
  const Matrix<T> X = chosen_vectors(wanted.job, outcome, *Z);
  congruence.restore(queue, *factor, X);
  fetch_triangle(queue, uplo, *factor, B);
  hybrid::fetch(queue, X, A);
  return outcome;
}

}  // namespace

template <Scalar T>
Outcome heevd(Queue& queue, Wanted<Real<T>> wanted, Uplo uplo, HostMatrix<T> A) {
  Outcome outcome;
  const auto on_device = [&] {
    hybrid::require_room(hybrid::mirror_bytes(A));
    outcome = solve_on_device(queue, wanted, uplo, A);
  };
  const Route route = route_of(queue, wanted.job, A);
  return hybrid::try_on_device(queue, route, on_device) ? outcome : solve_on_cpu(wanted, uplo, A);
}

template <Scalar T>
Outcome heevd(Queue& queue, Wanted<Real<T>> wanted, Uplo uplo, Matrix<T> A) {
  if (route_of(queue, wanted.job, A) != Route::cpu) {
    return solve_on_device(queue, wanted, uplo, A);
  }
  const hybrid::Mirror on_host(queue, A);
  const Outcome outcome = solve_on_cpu(wanted, uplo, *on_host);
  hybrid::copy(queue, on_host->columns(0, chosen_vectors(wanted.job, outcome, A).cols), A);
  queue.sync();
  return outcome;
}

template <Scalar T>
Outcome hegvd(Queue& queue, Wanted<Real<T>> wanted, int type, Uplo uplo, HostMatrix<T> A,
              HostMatrix<T> B) {
  if (const Index order = first_infinite_pivot(B); order != 0) {
    return indefinite(B.rows, order);
  }
  const Congruence congruence{type, uplo};
  Outcome outcome;
  const auto on_device = [&] {
    hybrid::require_room(hybrid::mirror_bytes(A, B));
    outcome = solve_on_device(queue, wanted, congruence, A, B);
  };
  const Route route = route_of(queue, wanted.job, A);
  return hybrid::try_on_device(queue, route, on_device) ? outcome
                                                        : solve_on_cpu(wanted, congruence, A, B);
}

#define TEPHRA_INSTANTIATE(T)                                           \
  template Outcome heevd(Queue&, Wanted<Real<T>>, Uplo, HostMatrix<T>); \
  template Outcome heevd(Queue&, Wanted<Real<T>>, Uplo, Matrix<T>);     \
  template Outcome hegvd(Queue&, Wanted<Real<T>>, int, Uplo, HostMatrix<T>, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::spectral
