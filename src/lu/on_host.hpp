// LU of one matrix on the host. Its pivots and `info` are the first of those it is given.
#pragma once

#include "magmablas/lu/pivoting.hpp"

namespace tephra::lu {

/// Recursive, over the CPU's BLAS. LAPACK cannot do without interchanges, and OpenBLAS's getrf
/// overflows on a subnormal pivot.
template <Scalar T>
void factor_on_host(HostMatrix<T> A, Pivoting<T> pivoting);

/// Makes the first `steps` interchanges in B, first to last or last to first.
template <Scalar T>
void permute_on_host(HostMatrix<T> B, Pivots pivots, Index steps, bool forward);

}  // namespace tephra::lu
