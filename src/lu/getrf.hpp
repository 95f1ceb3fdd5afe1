// LU factorization of a batch of matrices, of fixed or variable size.
#pragma once

#include "control/tuning/getrf_table.hpp"
#include "magmablas/lu/panel.hpp"
#include "src/common/survey.hpp"

namespace tephra::lu {

/// Overwrites each A with L and U, as LAPACK's getrf does. It needs no workspace.
template <Scalar T>
void getrf(Queue& queue, Batch<T> A, Pivoting<T> pivoting);

/// The same by this plan, in place of the tuned one.
template <Scalar T>
void getrf(Queue& queue, Batch<T> A, Pivoting<T> pivoting, const tuning::GetrfTable& table);

/// The same for a faultless batch that has been surveyed. Unless all of it fits on chip, this
/// takes workspace to sort it into groups of similar shape.
template <Scalar T>
void getrf(Queue& queue, Survey& survey, T* const* A, Pivoting<T> pivoting,
           const tuning::GetrfTable& table = tuning::default_getrf_table);

}  // namespace tephra::lu
