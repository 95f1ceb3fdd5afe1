// The testers of the batched BLAS. All have alpha = beta = 1, and are judged by the CPU's BLAS.
#pragma once

#include "control/core/scalar.hpp"

namespace tephra::testing {

enum class BlasRoutine : char {
  gemm,           ///< C += op(A) B, where A is the input and C is square.
  gemm_vbatched,  ///< C += A B^T, on a random leading part of the input A and the same part of B.
  gemv,           ///< y += op(A) x.
  herk,           ///< A triangle of C += op(A) op(A)^H.
  syrk,           ///< A triangle of C += op(A) op(A)^T.
  trmm,           ///< The input is B, and the triangle is random and diagonally dominant.
  trsm,           ///< Likewise.
};

/// The whole of a tester's main.
template <Scalar T>
int run_blas_tester(int argc, const char* const* argv, BlasRoutine routine);

}  // namespace tephra::testing
