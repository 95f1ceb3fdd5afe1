// The limits of a scalar's real type, as constants, which device code can use too.
#pragma once

#include <limits>

#include "control/core/scalar.hpp"

namespace tephra {

template <Scalar T>
inline constexpr Real<T> epsilon = std::numeric_limits<Real<T>>::epsilon();

template <Scalar T>
inline constexpr Real<T> least_normal = std::numeric_limits<Real<T>>::min();

template <Scalar T>
inline constexpr Real<T> not_a_number = std::numeric_limits<Real<T>>::quiet_NaN();

}  // namespace tephra
