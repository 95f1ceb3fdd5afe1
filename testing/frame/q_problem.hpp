// What the testers of the routines that follow QR share.
#pragma once

#include "testing/frame/tester.hpp"

namespace tephra::testing {

/// The trial's input, as LAPACK's geqrf leaves it.
template <Scalar T>
struct Factored {
  explicit Factored(Trial& trial);

  HostBatch<T> A;
  HostBatch<T> tau;

 private:
  explicit Factored(const Operand<T>& input);
};

/// |found - expected| / |expected| in the Frobenius norm; 0 if they are equal.
template <Scalar T>
double relative_difference(HostMatrix<const T> found, HostMatrix<const T> expected);

/// The largest such difference that passes, for the Q of an m by n matrix.
template <Scalar T>
double q_bound(const Trial& trial, Index m, Index n);

/// The C interface's name for what -T or -C asks, which for Q is always the adjoint.
template <Scalar T>
magma_trans_t q_trans(Op op) {
  return op == Op::none ? MagmaNoTrans : is_complex<T> ? MagmaConjTrans : MagmaTrans;
}

}  // namespace tephra::testing
