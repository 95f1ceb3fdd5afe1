#include <cublas_v2.h>

#include <bit>

#include "testing/frame/blas_vendor.hpp"
#include "testing/frame/cusolver_loop.hpp"

#define CUBLAS(name) pick<T>(cublasS##name, cublasD##name, cublasC##name, cublasZ##name)

namespace tephra::testing::vendor {
namespace {

cublasOperation_t option(Op op) {
  return op == Op::none ? CUBLAS_OP_N : op == Op::transpose ? CUBLAS_OP_T : CUBLAS_OP_C;
}

cublasSideMode_t option(Side side) {
  return side == Side::left ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
}

cublasFillMode_t option(Uplo uplo) {
  return uplo == Uplo::lower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
}

/// `call(handle, &one)` returns cuBLAS's status.
template <Scalar T, class Call>
std::vector<Routine> batched(magma_queue_t queue, Call call) {
  return {{"cublas", [=, handle = magma_queue_get_cublas_handle(queue)] {
             const auto one = std::bit_cast<CScalar<T>>(T(1));
             require(call(handle, &one), "cuBLAS");
           }}};
}

/// The same with `call(handle, &one, b)` for each matrix.
template <Scalar T, class Call>
std::vector<Routine> loop(magma_queue_t queue, Index count, Call call) {
  std::vector<Routine> routines = batched<T>(queue, [=](cublasHandle_t handle, const auto* one) {
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
    for (Index b = 0; b < count && status == CUBLAS_STATUS_SUCCESS; ++b) {
      status = call(handle, one, b);
    }
    return status;
  });
  routines.front().name = "cublas-loop";
  return routines;
}

}  // namespace

template <Scalar T>
std::vector<Routine> Blas<T>::gemm(Op op_a, Op op_b, In A, In B, In C, magma_queue_t queue) {
  return batched<T>(queue, [=, &A, &B, &C](cublasHandle_t handle, const auto* one) {
    return CUBLAS(gemmBatched)(handle, option(op_a), option(op_b), C.rows(), C.cols(),
                               op_a == Op::none ? A.cols() : A.rows(), one, A.pointers(), A.ld(),
                               B.pointers(), B.ld(), one, C.pointers(), C.ld(), C.count());
  });
}

template <Scalar T>
std::vector<Routine> Blas<T>::gemm_on_parts(const RandomParts& parts, In A, In B, In C,
                                            magma_queue_t queue) {
  return loop<T>(queue, C.count(), [&](cublasHandle_t handle, const auto* one, Index b) {
    const HostMatrix<const T> part = parts.of(A.initial(b), b);
    const auto m = static_cast<int>(part.rows);
    return CUBLAS(gemm)(handle, CUBLAS_OP_N, CUBLAS_OP_T, m, m, static_cast<int>(part.cols), one,
                        A.device(b), A.ld(), B.device(b), B.ld(), one, C.device(b), C.ld());
  });
}

template <Scalar T>
std::vector<Routine> Blas<T>::gemv(Op op, In A, In x, In y, magma_queue_t queue) {
  return batched<T>(queue, [=, &A, &x, &y](cublasHandle_t handle, const auto* one) {
    return CUBLAS(gemvBatched)(handle, option(op), A.rows(), A.cols(), one, A.pointers(), A.ld(),
                               x.pointers(), 1, one, y.pointers(), 1, A.count());
  });
}

template <Scalar T>
std::vector<Routine> Blas<T>::trsm(Side side, Uplo uplo, Op op, In A, In B, magma_queue_t queue) {
  return batched<T>(queue, [=, &A, &B](cublasHandle_t handle, const auto* one) {
    return CUBLAS(trsmBatched)(handle, option(side), option(uplo), option(op), CUBLAS_DIAG_NON_UNIT,
                               B.rows(), B.cols(), one, A.pointers(), A.ld(), B.pointers(), B.ld(),
                               B.count());
  });
}

template <Scalar T>
std::vector<Routine> Blas<T>::trmm(Side side, Uplo uplo, Op op, In A, In B, magma_queue_t queue) {
  return loop<T>(queue, B.count(), [=, &A, &B](cublasHandle_t handle, const auto* one, Index b) {
    return CUBLAS(trmm)(handle, option(side), option(uplo), option(op), CUBLAS_DIAG_NON_UNIT,
                        B.rows(), B.cols(), one, A.device(b), A.ld(), B.device(b), B.ld(),
                        B.device(b), B.ld());
  });
}

#define INSTANTIATE(T) template struct Blas<T>;
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing::vendor
