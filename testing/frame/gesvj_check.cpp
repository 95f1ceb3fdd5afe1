#include "testing/frame/gesvj_check.hpp"

#include <cmath>
#include <stdexcept>
#include <vector>

#include "testing/frame/fortran.hpp"
#include "testing/frame/products.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {

FORTRAN(gesdd, gesdd)

namespace {

enum class Vectors : char { thin = 'S' };

bool descends(AnyMatrix S) {
  for (Index i = 0; i < S.rows; ++i) {
    if (S(i, 0).re < (i + 1 < S.rows ? S(i + 1, 0).re : 0)) {
      return false;
    }
  }
  return true;
}

}  // namespace

ThinSvdErrors thin_svd_errors(AnyMatrix A, const ThinSvd& svd) {
  const Type type = A.type;
  const int exponent = TYPED(normalizing_exponent<T>(A));
  const OwnedMatrix US(double_of(type), svd.U.rows, svd.U.cols, [&](Index i, Index j) {
    return svd.U(i, j) * widen(svd.S(j, 0).re, exponent);
  });
  const OwnedMatrix rest = in_double(A, exponent);
  const double size = norm(rest);
  subtract_product(rest, Op::none, US, Op::adjoint, svd.V);
  const double of_u = orthogonality(svd.U);
  const double of_v = orthogonality(svd.V);
  return {descends(svd.S) ? ratio(norm(rest), size) : HUGE_VAL,
          std::isnan(of_v) ? of_v : greater(of_u, of_v)};
}

void lapack_thin_svd(AnyMatrix A, const ThinSvd& svd) {
  const Index k = svd.S.rows;
  const Type type = A.type;
  if (k == 0 || !TYPED(all_finite<T>(A))) {
    return;
  }
  const Index longer = greater(A.rows, A.cols);
  const OwnedMatrix adjoint(A.type, svd.V.cols, svd.V.rows);
  const OwnedMatrix work(A.type, static_cast<Info>(4 * k * k + 135 * k + 64 * longer), 1);
  std::vector<Info> integers(8 * k);
  const auto gesdd = [&](auto... reals) {
    return fortran::gesdd.with_info(A.type, Vectors::thin, A.rows, A.cols, A.data, A.ld, svd.S.data,
                                    svd.U.data, svd.U.ld, adjoint.data, adjoint.ld, work.data,
                                    work.rows, reals..., integers.data());
  };
  std::vector<double> reals(is_real(A.type) ? 0 : k * (5 * k + 2 * longer + 7));
  if ((is_real(A.type) ? gesdd() : gesdd(reals.data())) != 0) {
    throw std::runtime_error("LAPACK's gesdd has not converged");
  }
  transpose(Op::adjoint, adjoint, svd.V);
}

ThinSvdErrors lapack_thin_svd_errors(AnyMatrix A) {
  const Info k = lesser(A.rows, A.cols);
  const OwnedMatrix U(A.type, A.rows, k);
  const OwnedMatrix S(real_of(A.type), k, 1);
  const OwnedMatrix V(A.type, A.cols, k);
  lapack_thin_svd(OwnedMatrix(A), {U, S, V});
  const ThinSvdErrors errors = thin_svd_errors(A, {U, S, V});
  const double epsilon = epsilon_of(A.type);
  return {greater(errors.residual, epsilon), greater(errors.orthogonality, epsilon)};
}

}  // namespace tephra::testing
