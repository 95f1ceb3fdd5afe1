// From a scalar type to the routine that a C or Fortran library names after it.
#pragma once

#include "control/core/scalar.hpp"

namespace tephra::testing {

/// The argument that belongs to T: `pick<T>(sgemm_, dgemm_, cgemm_, zgemm_)`.
template <Scalar T, class S, class D, class C, class Z>
constexpr auto pick(S s, D d, C c, Z z) {
  if constexpr (precision_of<T> == Precision::s) {
    return s;
  } else if constexpr (precision_of<T> == Precision::d) {
    return d;
  } else if constexpr (precision_of<T> == Precision::c) {
    return c;
  } else {
    return z;
  }
}

}  // namespace tephra::testing
