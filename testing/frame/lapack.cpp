#include "testing/frame/lapack.hpp"

#include "testing/frame/fortran.hpp"

namespace tephra::testing {

FORTRAN(geqrf, geqrf)
FORTRAN(orgqr, ungqr)
FORTRAN(ormqr, unmqr)
FORTRAN(gels, gels)
FORTRAN(gemm, gemm)

namespace lapack {

using fortran::ld;
using fortran::workspace;

template <Scalar T>
void geqrf(HostMatrix<T> A, T* tau) {
  const auto [work, lwork] = workspace(type_of<T>, A.cols);
  fortran::geqrf.with_info(type_of<T>, A.rows, A.cols, A.data, ld(A), tau, work, lwork);
}

template <Scalar T>
void ungqr(HostMatrix<T> V, const T* tau, Index k) {
  const auto [work, lwork] = workspace(type_of<T>, V.cols);
  fortran::ungqr.with_info(type_of<T>, V.rows, V.cols, k, V.data, ld(V), tau, work, lwork);
}

template <Scalar T>
void unmqr(Side side, Op op, HostMatrix<T> V, const T* tau, HostMatrix<T> C) {
  const auto [work, lwork] = workspace(type_of<T>, greater(C.rows, C.cols) + 65);
  fortran::unmqr.with_info(type_of<T>, side, op, C.rows, C.cols, V.cols, V.data, ld(V), tau, C.data,
                           ld(C), work, lwork);
}

template <Scalar T>
int gels(Op op, HostMatrix<T> A, HostMatrix<T> B) {
  const auto [work, lwork] = workspace(type_of<T>, lesser(A.rows, A.cols) + B.cols);
  return fortran::gels.with_info(type_of<T>, op, A.rows, A.cols, B.cols, A.data, ld(A), B.data,
                                 ld(B), work, lwork);
}

template <Scalar T>
void gemm(T alpha, Op op_a, HostMatrix<T> A, Op op_b, HostMatrix<T> B, T beta, HostMatrix<T> C) {
  fortran::gemm(type_of<T>, op_a, op_b, C.rows, C.cols, op_a == Op::none ? A.cols : A.rows, &alpha,
                A.data, ld(A), B.data, ld(B), &beta, C.data, ld(C));
}

#define INSTANTIATE(T)                                                   \
  template void geqrf(HostMatrix<T>, T*);                                \
  template void ungqr(HostMatrix<T>, const T*, Index);                   \
  template void unmqr(Side, Op, HostMatrix<T>, const T*, HostMatrix<T>); \
  template int gels(Op, HostMatrix<T>, HostMatrix<T>);                   \
  template void gemm(T, Op, HostMatrix<T>, Op, HostMatrix<T>, T, HostMatrix<T>);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace lapack
}  // namespace tephra::testing
