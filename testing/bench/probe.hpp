// A check of a factorization that is quick enough for thousands of shapes.
#pragma once

#include "testing/bench/factorizations.hpp"

namespace tephra::testing {

/// |A x - y| / |A|, where x is random in (1, 2) and y is the product of the factors and x. A is
/// real and square, and for potrf given by its lower triangle. `extra` holds the taus or the
/// pivots.
double probe_error(Routine routine, AnyMatrix A, AnyMatrix factors, Address extra);

}  // namespace tephra::testing
