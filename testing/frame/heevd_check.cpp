#include "testing/frame/heevd_check.hpp"

#include <cmath>
#include <stdexcept>
#include <vector>

#include "testing/frame/fortran.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {

FORTRAN(syevd, heevd)

namespace heevd {
namespace {

enum class Jobz : char { values = 'N', vectors = 'V' };

/// All of A, and W, times the power of two that brings A near 1.
struct Normalized {
  Normalized(const OwnedMatrix& whole, AnyMatrix values)
      : type(whole.type),
        exponent(TYPED(all_finite<T>(whole) ? normalizing_exponent<T>(whole) : 0)),
        A(in_double(whole, exponent)),
        W(in_double(values, exponent)) {}

  Type type;
  int exponent;
  OwnedMatrix A;
  OwnedMatrix W;
};

}  // namespace

void by_lapack(bool vectors, Uplo uplo, AnyMatrix A, AnyMatrix W) {
  const Index n = A.rows;
  const Index size = 2 * n * n + 72 * n + 1;
  std::vector<char> work(size * size_of(A.type));
  std::vector<char> reals(is_real(A.type) ? 0 : size * size_of(W.type));
  std::vector<Info> integers(5 * n + 3);
  const auto call = [&](auto... real_work) {
    return fortran::heevd.with_info(A.type, vectors ? Jobz::vectors : Jobz::values, uplo, n, A.data,
                                    greater<Index>(A.ld, 1), W.data, work.data(), size,
                                    real_work..., integers.data(), std::ssize(integers));
  };
  if ((is_real(A.type) ? call() : call(reals.data(), size)) != 0) {
    throw std::runtime_error("LAPACK found no eigenvalues");
  }
}

double residual(Uplo uplo, AnyMatrix A, AnyMatrix W, AnyMatrix Z) {
  const Normalized unit(hermitian(uplo, A), W);
  return ratio(distance_of_product(Op::none, unit.A, Op::none, Z,
                                   [&](Index i, Index j) { return Z(i, j) * unit.W(j, 0); }),
               norm(unit.A));
}

double spectrum_error(Uplo uplo, AnyMatrix A, AnyMatrix W) {
  for (Index i = 1; i < W.rows; ++i) {
    if (W(i, 0).re < W(i - 1, 0).re) {
      return HUGE_VAL;
    }
  }
  const Normalized unit(hermitian(uplo, A), W);
  const double size = norm(unit.A);
  if (!std::isfinite(size)) {
    return not_a_number;
  }
  const OwnedMatrix exact(Type::d, A.rows, 1);
  by_lapack(false, Uplo::lower, unit.A, exact);
  return ratio(distance(unit.W, exact), size);
}

}  // namespace heevd
}  // namespace tephra::testing
