// The CPU's LAPACK and BLAS as the tests' oracle, reached without passing through the library.
// Every function takes empty matrices, and may be called from several threads.
#pragma once

#include "control/core/options.hpp"
#include "control/core/scalar.hpp"
#include "control/core/view.hpp"

namespace tephra::testing::lapack {

/// Factors A = Q R in place. `tau` has room for min(rows, cols) elements.
template <Scalar T>
void geqrf(HostMatrix<T> A, T* tau);

/// Overwrites the reflectors that geqrf left in V, one a column, with the leading columns of Q.
/// This is orgqr for real types. V is not wider than it is tall, and has k reflectors.
template <Scalar T>
void ungqr(HostMatrix<T> V, const T* tau, Index k);

template <Scalar T>
void ungqr(HostMatrix<T> V, const T* tau) {
  ungqr(V, tau, V.cols);
}

/// C = op(Q) C or C op(Q), for the reflectors in V, which is changed and restored.
template <Scalar T>
void unmqr(Side side, Op op, HostMatrix<T> V, const T* tau, HostMatrix<T> C);

/// Solves op(A) X = B in the sense of least squares or least norm, and returns info.
template <Scalar T>
int gels(Op op, HostMatrix<T> A, HostMatrix<T> B);

/// C = alpha op_a(A) op_b(B) + beta C.
template <Scalar T>
void gemm(T alpha, Op op_a, HostMatrix<T> A, Op op_b, HostMatrix<T> B, T beta, HostMatrix<T> C);

}  // namespace tephra::testing::lapack
