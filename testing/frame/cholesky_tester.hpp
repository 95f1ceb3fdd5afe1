// What the Cholesky testers share: their input, and the vendor's routines.
#pragma once

#include <magma_v2.h>

#include <vector>

#include "control/core/options.hpp"
#include "testing/frame/tester.hpp"
#include "testing/frame/vendor.hpp"

namespace tephra::testing {

/// run_tester(), with matrices that are positive definite unless the flags ask for others.
int run_cholesky_tester(int argc, const char* const* argv, const Subject& subject,
                        void (*test)(Trial&));

inline magma_uplo_t c_uplo(Uplo uplo) {
  return uplo == Uplo::lower ? MagmaLower : MagmaUpper;
}

/// Throws std::invalid_argument unless the trial's matrices are square.
void require_square(const BatchLayout& layout);

namespace vendor {

/// cuSOLVER's factorization and, unless B is null, its solve: batched, which takes one right-hand
/// side only, and for up to 128 matrices in a loop.
template <Scalar T>
std::vector<Routine> posv(Uplo uplo, const Operand<T>& A, const Operand<T>* B);

}  // namespace vendor
}  // namespace tephra::testing
