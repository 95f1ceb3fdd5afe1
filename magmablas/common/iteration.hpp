// The values of info, other than 0, that an iteration on a batch gives a matrix.
#pragma once

#include "control/core/index.hpp"

namespace tephra {

/// It has a NaN or an infinity, and its results are NaN.
inline constexpr Info not_finite = 1;
inline constexpr Info not_converged = 2;

}  // namespace tephra
