// Which calls go to the GPU, and to which one.
#pragma once

#include "control/core/options.hpp"
#include "control/core/view.hpp"
#include "control/runtime/device.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::interpose {

/// Whether a call of about m n k operations gains more than its copies cost. None of the three
/// may be under 1. A small call does not start the GPU.
bool worthwhile(Index m, Index n, Index k);

/// Makes this process's GPU current for the length of a call, with its default stream as a queue.
/// Under MPI that is the one numbered by the local rank, and otherwise the current one.
class OnOwnDevice {
 public:
  OnOwnDevice();

  Queue& operator*() { return queue_; }

 private:
  Queue queue_;
  DeviceScope scope_;
};

inline bool legal(Op op) {
  return op == Op::none || op == Op::transpose || op == Op::adjoint;
}

inline bool legal(Uplo uplo) {
  return uplo == Uplo::lower || uplo == Uplo::upper;
}

inline bool legal(Side side) {
  return side == Side::left || side == Side::right;
}

inline bool legal(Diag diag) {
  return diag == Diag::unit || diag == Diag::non_unit;
}

/// The A for which op(A) is m by n.
template <class T>
HostMatrix<T> operand(Op op, Index m, Index n, T* data, Index ld) {
  return op == Op::none ? HostMatrix<T>{data, m, n, ld} : HostMatrix<T>{data, n, m, ld};
}

}  // namespace tephra::interpose
