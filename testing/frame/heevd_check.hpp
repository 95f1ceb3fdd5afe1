// How far eigenvalues W and eigenvectors Z of a Hermitian matrix are from exact. A is given by its
// triangle `uplo`. Errors are in the Frobenius norm, measured in double precision and at any scale
// of A. A NaN makes them NaN, so test for `error <= bound`.
#pragma once

#include "control/core/options.hpp"
#include "testing/frame/products.hpp"

namespace tephra::testing::heevd {

/// LAPACK's own syevd or heevd. Throws std::runtime_error if it fails.
void by_lapack(bool vectors, Uplo uplo, AnyMatrix A, AnyMatrix W);

/// |A Z - Z W| / |A|.
double residual(Uplo uplo, AnyMatrix A, AnyMatrix W, AnyMatrix Z);

/// The distance of W from LAPACK's eigenvalues in double precision, over |A|. It is infinite unless
/// W ascends.
double spectrum_error(Uplo uplo, AnyMatrix A, AnyMatrix W);

}  // namespace tephra::testing::heevd
