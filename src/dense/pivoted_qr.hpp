// QR with column pivoting of one matrix, with the results of LAPACK's geqp3. Both routines take
// their memory before they change any data, and wait for the queue. `jpvt` is on the host.
#pragma once

#include "control/core/scalar.hpp"
#include "control/runtime/queue.hpp"
#include "src/hybrid/plan.hpp"

namespace tephra::dense {

/// `tau` may be in any kind of memory.
template <Scalar T>
void geqp3(Queue& queue, hybrid::Plan plan, Matrix<T> A, Info* jpvt, T* tau);

/// A matrix that the device has no room for stays on the CPU.
template <Scalar T>
void geqp3(Queue& queue, hybrid::Plan plan, HostMatrix<T> A, Info* jpvt, T* tau);

}  // namespace tephra::dense
