// The variants and block sizes that each routine has for a shape.
#pragma once

#include <vector>

#include "tools/magma_tune/routines.hpp"

namespace tephra::tuner {

/// Settings that exclude one another.
using Knob = std::vector<Choice>;

/// The settings that would change what `choice` does on this problem. A routine always has the same
/// knobs in the same order, the weightiest first, and those that have no effect are empty.
std::vector<Knob> knobs_of(const DeviceLimits& device, const Problem& problem,
                           const Choice& choice);

/// One trip of a batched factorization through its matrix.
struct Pass {
  Index columns;  ///< Those that it finishes.
  Index step;     ///< Those that it takes between products on tensor cores.
};

/// The next pass when m by n remains of the problem, by the table in use.
Pass next_pass(const DeviceLimits& device, const Problem& problem, Index m, Index n);

}  // namespace tephra::tuner
