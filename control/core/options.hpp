// The options of BLAS and LAPACK. Each one's value is the character that Fortran takes for it.
#pragma once

namespace tephra {

enum class Op : char { none = 'N', transpose = 'T', adjoint = 'C' };
enum class Uplo : char { lower = 'L', upper = 'U', full = 'G' };
enum class Side : char { left = 'L', right = 'R' };
enum class Diag : char { non_unit = 'N', unit = 'U' };

}  // namespace tephra
