// LU of matrices that each fit the shared memory of one block.
#pragma once

#include "control/tuning/getrf_table.hpp"
#include "magmablas/lu/left_looking.hpp"

namespace tephra::lu {

template <Scalar T>
bool fits_on_chip(const DeviceLimits& device, const tuning::GetrfTable& table, Index m, Index n) {
  return m <= lesser<Index>(resident_rows<T>, table.tallest_on_chip) &&
         resident_bytes<T>(m, n) <= static_cast<Index>(device.shared_per_block);
}

/// For a batch that fits. It waits for nothing, even if the sizes vary.
template <Scalar T>
void factor_on_chip(Queue& queue, Batch<T> A, Pivoting<T> pivoting,
                    const tuning::GetrfTable& table);

/// Whether it fits, and would not be faster left-looking.
template <Scalar T>
bool goes_on_chip(const DeviceLimits& device, const tuning::GetrfTable& table, const Batch<T>& A);

/// How A would be factored left-looking. The width is 0 if it would not.
template <Scalar T>
LeftLookingShape left_looking_shape(const DeviceLimits& device, const tuning::GetrfTable& table,
                                    const Batch<T>& A);

}  // namespace tephra::lu
