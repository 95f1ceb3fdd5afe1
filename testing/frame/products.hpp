// How far a product of matrices is from what it should be, in double precision and in the Frobenius
// norm. A NaN in either makes that NaN.
#pragma once

#include "testing/frame/matrices.hpp"

namespace tephra::testing {

/// 2^exponent A in double precision.
OwnedMatrix in_double(AnyMatrix A, int exponent = 0);

/// C -= op_a(A) op_b(B), in the type of C.
void subtract_product(AnyMatrix C, Op op_a, AnyMatrix A, Op op_b, AnyMatrix B);

/// |op_a(A) op_b(B) - C|.
double distance_of_product(Op op_a, AnyMatrix A, Op op_b, AnyMatrix B, const Formula& C);

/// |I - Q^H Q|.
double orthogonality(AnyMatrix Q);

}  // namespace tephra::testing
