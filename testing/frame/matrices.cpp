#include "testing/frame/matrices.hpp"

#include <cmath>

#include "testing/frame/fortran.hpp"
#include "testing/frame/widened.hpp"

namespace tephra::testing {

FORTRAN(gemm, gemm)

namespace {

/// 2^exponent A in double precision.
OwnedMatrix scaled(AnyMatrix A, int exponent) {
  return {double_of(A.type), A.rows, A.cols,
          [&](Index i, Index j) { return widen(A(i, j), exponent); }};
}

/// The e that brings the largest part of an element of 2^e A into [1, 2), if there is one.
int exponent_for(AnyMatrix A) {
  double largest = 0;
  for (Index j = 0; j < A.cols; ++j) {
    for (Index i = 0; i < A.rows; ++i) {
      const Value a = A(i, j);
      largest = greater(largest, greater(std::abs(a.re), std::abs(a.im)));
    }
  }
  return largest == 0 || std::isinf(largest) ? 0 : -std::ilogb(largest);
}

}  // namespace

void fill(AnyMatrix A, const Formula& formula) {
  for (Index j = 0; j < A.cols; ++j) {
    for (Index i = 0; i < A.rows; ++i) {
      A.set(i, j, formula(i, j));
    }
  }
}

void make_diagonal_real(AnyMatrix A) {
  for (Index i = 0; i < lesser(A.rows, A.cols); ++i) {
    A.set(i, i, A(i, i).re);
  }
}

void transpose(Op op, AnyMatrix A, AnyMatrix B) {
  const Type type = A.type;
  TYPED(for_each<T>(B, [op, a = HostMatrix<T>(A)](T& b, Index i, Index j) {
    b = op == Op::adjoint ? conj(a(j, i)) : a(j, i);
  }));
}

void symmetrize(Uplo uplo, AnyMatrix A) {
  const Type type = A.type;
  TYPED(for_each<T>(A, [uplo, a = HostMatrix<T>(A)](T& element, Index i, Index j) {
    element = i == j ? T(real(element)) : lies_in(uplo, i, j) ? element : conj(a(j, i));
  }));
}

// OpenBLAS's complex kernels read in the column after the last.
OwnedMatrix::OwnedMatrix(Type element, Info m, Info n)
    : AnyMatrix{element, {}, m, n, greater<Info>(m, 1)},
      bytes_(size_of(element) * ld * (Index{n} + 1)) {
  data = {bytes_.data()};
}

OwnedMatrix::OwnedMatrix(Type element, Info m, Info n, const Formula& formula)
    : OwnedMatrix(element, m, n) {
  fill(*this, formula);
}

OwnedMatrix::OwnedMatrix(AnyMatrix source)
    : OwnedMatrix(source.type, source.rows, source.cols, source) {}

OwnedMatrix transposed(Op op, AnyMatrix A) {
  if (op == Op::none) {
    return OwnedMatrix(A);
  }
  OwnedMatrix B(A.type, A.cols, A.rows);
  transpose(op, A, B);
  return B;
}

OwnedMatrix triangle(Uplo part, AnyMatrix A) {
  return {A.type, A.rows, A.cols,
          [&](Index i, Index j) { return lies_in(part, i, j) ? A(i, j) : Value(0); }};
}

OwnedMatrix hermitian(Uplo uplo, AnyMatrix A) {
  OwnedMatrix whole(A);
  symmetrize(uplo, whole);
  return whole;
}

double norm(AnyMatrix A) {
  const int exponent = exponent_for(A);
  long double squares = 0;  // In double, equal terms would all round one way.
  for (Index j = 0; j < A.cols; ++j) {
    for (Index i = 0; i < A.rows; ++i) {
      squares += abs2(widen(A(i, j), exponent));
    }
  }
  return std::ldexp(std::sqrt(static_cast<double>(squares)), -exponent);
}

double distance(AnyMatrix A, AnyMatrix B, Uplo part) {
  return norm(OwnedMatrix(double_of(A.type), A.rows, A.cols, [&](Index i, Index j) {
    return lies_in(part, i, j) ? A(i, j) - B(i, j) : Value(0);
  }));
}

double optimality(AnyMatrix M, AnyMatrix X, AnyMatrix B) {
  const int exponent = exponent_for(M);
  const OwnedMatrix m = scaled(M, exponent);
  const OwnedMatrix x = scaled(X, -exponent);
  const OwnedMatrix r = scaled(B, 0);
  const double size = norm(m) * (norm(m) * norm(x) + norm(r));
  fortran::gemm(m.type, Op::none, Op::none, r.rows, r.cols, m.cols, Value(-1), m.data, m.ld, x.data,
                x.ld, Value(1), r.data, r.ld);
  fortran::gemm(m.type, Op::adjoint, Op::none, x.rows, x.cols, m.rows, Value(1), m.data, m.ld,
                r.data, r.ld, Value(0), x.data, x.ld);
  return size == 0 ? 0 : norm(x) / size;
}

}  // namespace tephra::testing
