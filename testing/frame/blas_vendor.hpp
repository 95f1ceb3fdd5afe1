// cuBLAS's rivals to the batched BLAS, with alpha = beta = 1. A build without CUDA has none.
#pragma once

#include <vector>

#include "testing/frame/random_parts.hpp"
#include "testing/frame/vendor.hpp"

namespace tephra::testing::vendor {

template <Scalar T>
struct Blas {
  using Routines = std::vector<Routine>;
  using In = const Operand<T>&;

  static Routines gemm(Op op_a, Op op_b, In A, In B, In C, magma_queue_t queue);
  /// A loop over C += A B^T on the parts of A and B.
  static Routines gemm_on_parts(const RandomParts& parts, In A, In B, In C, magma_queue_t queue);
  static Routines gemv(Op op, In A, In x, In y, magma_queue_t queue);
  static Routines trsm(Side side, Uplo uplo, Op op, In A, In B, magma_queue_t queue);
  /// A loop, since there is no batched routine.
  static Routines trmm(Side side, Uplo uplo, Op op, In A, In B, magma_queue_t queue);
};

}  // namespace tephra::testing::vendor
