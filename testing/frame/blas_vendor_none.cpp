#include "testing/frame/blas_vendor.hpp"

namespace tephra::testing::vendor {

template <Scalar T>
std::vector<Routine> Blas<T>::gemm(Op, Op, In, In, In, magma_queue_t) {
  return {};
}

template <Scalar T>
std::vector<Routine> Blas<T>::gemm_on_parts(const RandomParts&, In, In, In, magma_queue_t) {
  return {};
}

template <Scalar T>
std::vector<Routine> Blas<T>::gemv(Op, In, In, In, magma_queue_t) {
  return {};
}

template <Scalar T>
std::vector<Routine> Blas<T>::trsm(Side, Uplo, Op, In, In, magma_queue_t) {
  return {};
}

template <Scalar T>
std::vector<Routine> Blas<T>::trmm(Side, Uplo, Op, In, In, magma_queue_t) {
  return {};
}

#define INSTANTIATE(T) template struct Blas<T>;
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tephra::testing::vendor
