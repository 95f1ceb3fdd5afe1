#include "testing/frame/products.hpp"

#include "testing/frame/dense.hpp"
#include "testing/frame/fortran.hpp"

namespace tephra::testing {

FORTRAN(gemm, gemm)

OwnedMatrix in_double(AnyMatrix A, int exponent) {
  return {double_of(A.type), A.rows, A.cols,
          [&](Index i, Index j) { return widen(A(i, j), exponent); }};
}

void subtract_product(AnyMatrix C, Op op_a, AnyMatrix A, Op op_b, AnyMatrix B) {
  const Info k = op_a == Op::none ? A.cols : A.rows;
  if (C.rows > 0 && C.cols > 0 && k > 0) {
    const OwnedMatrix a(C.type, A.rows, A.cols, A);
    const OwnedMatrix b(C.type, B.rows, B.cols, B);
    fortran::gemm(C.type, op_a, op_b, C.rows, C.cols, k, Value(-1), a.data, a.ld, b.data, b.ld,
                  Value(1), C.data, C.ld);
  }
}

double distance_of_product(Op op_a, AnyMatrix A, Op op_b, AnyMatrix B, const Formula& C) {
  const OwnedMatrix gap(double_of(B.type), op_a == Op::none ? A.rows : A.cols,
                        op_b == Op::none ? B.cols : B.rows, C);
  subtract_product(gap, op_a, A, op_b, B);
  return norm(gap);
}

double orthogonality(AnyMatrix Q) {
  return distance_of_product(Op::adjoint, Q, Op::none, Q,
                             [](Index i, Index j) { return Value(i == j ? 1 : 0); });
}

}  // namespace tephra::testing
