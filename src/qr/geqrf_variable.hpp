// QR of a batch whose sizes vary.
#pragma once

#include <vector>

#include "magmablas/qr/classes.hpp"

namespace tephra::qr {

/// A census of each round of matrices that geqrf_variable will take. This waits for the queue.
std::vector<Census> survey(Queue& queue, const Info* rows, const Info* cols, const Info* ld,
                           Index count);

/// Gives each class of the batch to geqrf, so that a small matrix does not pay for the largest. The
/// survey has found no fault. All workspace is allocated before any data is touched.
template <Scalar T>
void geqrf_variable(Queue& queue, BatchArrays<T> batch, Info* info, Index count,
                    const std::vector<Census>& rounds);

}  // namespace tephra::qr
