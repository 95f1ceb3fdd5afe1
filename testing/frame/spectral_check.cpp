#include "testing/frame/spectral_check.hpp"

#include <cmath>
#include <complex>
#include <stdexcept>

#include "testing/frame/fortran.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {

FORTRAN(trmm, trmm)
FORTRAN(trsm, trsm)
FORTRAN(potrf, potrf)
FORTRAN(sygst, hegst)
FORTRAN(syev, heev)
FORTRAN(gesvd, gesvd)

namespace spectra {
namespace {

enum class Vectors : char { none = 'N' };

/// Calls `routine(work, lwork, rwork...)`, where only a complex type has the last.
template <class Routine>
void with_workspace(Type type, Info length, Routine routine) {
  const OwnedMatrix work(type, 66 * length + 1, 1);
  const OwnedMatrix rwork(Type::d, 5 * length + 1, 1);
  const Info lwork = 65 * length + 1;
  if ((is_real(type) ? routine(work.data, lwork) : routine(work.data, lwork, rwork.data)) != 0) {
    throw std::invalid_argument("LAPACK does not converge on the matrix");
  }
}

double worse(double a, double b) {
  return std::isnan(a) || a > b ? a : b;
}

double size_of_value(Value a) {
  return std::hypot(a.re, a.im);
}

}  // namespace

OwnedMatrix eigenvalues_of(AnyMatrix A) {
  const OwnedMatrix a = in_double(A);
  OwnedMatrix w(Type::d, A.rows, 1);
  with_workspace(a.type, a.rows, [&](auto... work) {
    return fortran::heev.with_info(a.type, Vectors::none, Uplo::lower, a.rows, a.data, a.ld, w.data,
                                   work...);
  });
  return w;
}

OwnedMatrix singular_values_of(AnyMatrix A) {
  if (!std::isfinite(norm(A))) {
    throw std::invalid_argument("the matrix must be finite");
  }
  const OwnedMatrix a = in_double(A);
  OwnedMatrix s(Type::d, lesser(A.rows, A.cols), 1);
  with_workspace(a.type, a.rows + a.cols, [&](auto... work) {
    return fortran::gesvd.with_info(a.type, Vectors::none, Vectors::none, a.rows, a.cols, a.data,
                                    a.ld, s.data, a.data, 1, a.data, 1, work...);
  });
  return s;
}

double residual(AnyMatrix A, AnyMatrix X, AnyMatrix Y, AnyMatrix w) {
  const Formula scaled = [&](Index i, Index j) { return Y(i, j) * w(j, 0); };
  return ratio(distance_of_product(Op::none, A, Op::none, X, scaled), norm(A));
}

Reduction::Reduction(int itype, AnyMatrix A, AnyMatrix B)
    : matrix(in_double(A)), factor(triangle(Uplo::lower, in_double(B))), itype_(itype) {
  if (fortran::potrf.with_info(factor.type, Uplo::lower, B.rows, factor.data, factor.ld) != 0) {
    throw std::invalid_argument("B must be positive definite");
  }
  fortran::hegst.with_info(matrix.type, itype, Uplo::lower, A.rows, matrix.data, matrix.ld,
                           factor.data, factor.ld);
  symmetrize(Uplo::lower, matrix);
}

OwnedMatrix Reduction::vectors(AnyMatrix X) const {
  OwnedMatrix Y = in_double(X);
  (itype_ == 3 ? fortran::trsm : fortran::trmm)(
      Y.type, Side::left, Uplo::lower, itype_ == 3 ? Op::none : Op::adjoint, Diag::non_unit, Y.rows,
      Y.cols, Value(1), factor.data, factor.ld, Y.data, Y.ld);
  return Y;
}

OwnedMatrix complex_values(AnyMatrix w) {
  return {Type::z, w.rows, 1, [&](Index i, Index /*j*/) {
            return is_real(w.type) ? Value(w(i, 0).re, w(i, 1).re) : w(i, 0);
          }};
}

VectorErrors vector_errors(Op op, AnyMatrix A, AnyMatrix w, AnyMatrix packed) {
  const Info n = A.rows;
  const OwnedMatrix V(Type::z, n, n, [&](Index i, Index j) {
    const double side = is_real(A.type) ? w(j, 0).im : 0;
    const Index first = side < 0 ? j - 1 : j;
    if (side == 0 || std::isnan(side) || first < 0 || first + 1 == n) {
      return packed(i, j);
    }
    return Value(packed(i, first).re, std::copysign(1, side) * packed(i, first + 1).re);
  });
  const OwnedMatrix gap(Type::z, n, n, [&](Index i, Index j) {
    return V(i, j) * (op == Op::none ? w(j, 0) : conj(w(j, 0)));
  });
  subtract_product(gap, op, A, Op::none, V);

  VectorErrors errors{};
  for (Index j = 0; j < n; ++j) {
    double largest = 0;
    double largest_real = 0;
    for (Index i = 0; i < n; ++i) {
      largest = greater(largest, size_of_value(V(i, j)));
      largest_real = greater(largest_real, V(i, j).im == 0 ? std::abs(V(i, j).re) : 0);
    }
    errors.residual = worse(errors.residual, norm(gap.sub(0, j, n, 1)));
    errors.form = worse(errors.form, std::abs(norm(V.sub(0, j, n, 1)) - 1));
    errors.form = worse(errors.form, largest - largest_real);
  }
  return {ratio(errors.residual, norm(A)), errors.form};
}

double moment_error(AnyMatrix A, AnyMatrix w) {
  const double size = norm(A) == 0 ? 1 : norm(A);
  // The sum of n^2 terms must not round more than the eigenvalues do.
  using Long = std::complex<long double>;
  const auto scaled = [=](Value a) { return Long(a.re / size, a.im / size); };
  Long first = 0;
  Long second = 0;
  for (Index j = 0; j < A.cols; ++j) {
    const Long value = scaled(w(j, 0));
    first += value - scaled(A(j, j));
    second += value * value;
    for (Index i = 0; i < A.rows; ++i) {
      second -= scaled(A(i, j)) * scaled(A(j, i));
    }
  }
  return worse(static_cast<double>(std::abs(first)) / std::sqrt(greater<Index>(A.rows, 1)),
               static_cast<double>(std::abs(second)));
}

}  // namespace spectra
}  // namespace tephra::testing
