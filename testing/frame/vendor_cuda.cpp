#include <cublas_v2.h>

#include "testing/frame/cusolver_loop.hpp"
#include "testing/frame/pick.hpp"
#include "testing/frame/vendor.hpp"

namespace tephra::testing::vendor {
namespace {

template <Scalar T>
bool is_empty(const Operand<T>& A) {
  return A.rows() == 0 || A.cols() == 0 || A.count() == 0;
}

template <Scalar T>
Routine cublas_geqrf(const Operand<T>& A, const Operand<T>& tau, cublasHandle_t handle) {
  const auto factor =
      pick<T>(cublasSgeqrfBatched, cublasDgeqrfBatched, cublasCgeqrfBatched, cublasZgeqrfBatched);
  return {"cublas", [=, &A, &tau] {
            int info = 0;
            require(factor(handle, A.rows(), A.cols(), A.pointers(), A.ld(), tau.pointers(), &info,
                           A.count()),
                    "cublas?geqrfBatched");
            require(info, "cublas?geqrfBatched's check of its arguments");
          }};
}

}  // namespace

void wait_for_gpu() {
  if (const cudaError_t status = cudaDeviceSynchronize(); status != cudaSuccess) {
    throw std::runtime_error(std::string("the GPU reports: ") + cudaGetErrorString(status));
  }
}

template <Scalar T>
std::vector<Routine> geqrf(const Operand<T>& A, const Operand<T>& tau, magma_queue_t queue) {
  if (is_empty(A)) {
    return {};
  }
  std::vector<Routine> routines = cusolver_loop<T>(
      "cusolverDn?geqrf", A.count(),
      [&](auto handle, int* lwork) {
        return pick<T>(cusolverDnSgeqrf_bufferSize, cusolverDnDgeqrf_bufferSize,
                       cusolverDnCgeqrf_bufferSize, cusolverDnZgeqrf_bufferSize)(
            handle, A.rows(), A.cols(), A.device(0), A.ld(), lwork);
      },
      [&](Index b, auto handle, auto... rest) {
        return pick<T>(cusolverDnSgeqrf, cusolverDnDgeqrf, cusolverDnCgeqrf, cusolverDnZgeqrf)(
            handle, A.rows(), A.cols(), A.device(b), A.ld(), tau.device(b), rest...);
      });
  routines.push_back(cublas_geqrf(A, tau, magma_queue_get_cublas_handle(queue)));
  return routines;
}

template <Scalar T>
std::vector<Routine> ungqr(const Operand<T>& A, const Operand<T>& tau) {
  const auto with = [&](auto routine, Index b, auto handle, auto... rest) {
    return routine(handle, A.rows(), A.cols(), tau.rows(), A.device(b), A.ld(), tau.device(b),
                   rest...);
  };
  return cusolver_loop<T>(
      "cusolverDn?orgqr", is_empty(A) ? 0 : A.count(),
      [=](auto... rest) {
        return with(pick<T>(cusolverDnSorgqr_bufferSize, cusolverDnDorgqr_bufferSize,
                            cusolverDnCungqr_bufferSize, cusolverDnZungqr_bufferSize),
                    0, rest...);
      },
      [=](auto... rest) {
        return with(pick<T>(cusolverDnSorgqr, cusolverDnDorgqr, cusolverDnCungqr, cusolverDnZungqr),
                    rest...);
      });
}

template <Scalar T>
std::vector<Routine> unmqr(Side side, Op op, const Operand<T>& V, const Operand<T>& tau,
                           const Operand<T>& C) {
  const cublasSideMode_t from = side == Side::left ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
  const cublasOperation_t trans = op == Op::none  ? CUBLAS_OP_N
                                  : is_complex<T> ? CUBLAS_OP_C
                                                  : CUBLAS_OP_T;
  const auto with = [&, from, trans](auto routine, Index b, auto handle, auto... rest) {
    return routine(handle, from, trans, C.rows(), C.cols(), tau.rows(), V.device(b), V.ld(),
                   tau.device(b), C.device(b), C.ld(), rest...);
  };
  return cusolver_loop<T>(
      "cusolverDn?ormqr", is_empty(V) || is_empty(C) ? 0 : C.count(),
      [=](auto... rest) {
        return with(pick<T>(cusolverDnSormqr_bufferSize, cusolverDnDormqr_bufferSize,
                            cusolverDnCunmqr_bufferSize, cusolverDnZunmqr_bufferSize),
                    0, rest...);
      },
      [=](auto... rest) {
        return with(pick<T>(cusolverDnSormqr, cusolverDnDormqr, cusolverDnCunmqr, cusolverDnZunmqr),
                    rest...);
      });
}

template <Scalar T>
std::vector<Routine> gels(Op op, const Operand<T>& A, const Operand<T>& B, magma_queue_t queue) {
  if (is_empty(A) || is_empty(B) || op != Op::none || A.rows() < A.cols()) {
    return {};
  }
  const auto solve =
      pick<T>(cublasSgelsBatched, cublasDgelsBatched, cublasCgelsBatched, cublasZgelsBatched);
  const auto enqueue = [&, solve, handle = magma_queue_get_cublas_handle(queue)] {
    int info = 0;
    require(solve(handle, CUBLAS_OP_N, A.rows(), A.cols(), B.cols(), A.pointers(), A.ld(),
                  B.pointers(), B.ld(), &info, nullptr, A.count()),
            "cublas?gelsBatched");
    require(info, "cublas?gelsBatched's check of its arguments");
  };
  return {{"cublas", enqueue}};
}

#define INSTANTIATE(T)                                                                      \
  template std::vector<Routine> geqrf(const Operand<T>&, const Operand<T>&, magma_queue_t); \
  template std::vector<Routine> ungqr(const Operand<T>&, const Operand<T>&);                \
  template std::vector<Routine> unmqr(Side, Op, const Operand<T>&, const Operand<T>&,       \
                                      const Operand<T>&);                                   \
  template std::vector<Routine> gels(Op, const Operand<T>&, const Operand<T>&, magma_queue_t);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing::vendor
