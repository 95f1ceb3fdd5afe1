// Householder QR of a batch in host memory, on the CPU's cores, on the GPU or on both.
#pragma once

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"

namespace tephra::dense {

/// `count` host matrices, `stride` elements apart.
template <class T>
struct HostBatch {
  HostMatrix<T> first;
  Index stride;
  Index count;

  HostMatrix<T> operator[](Index b) const {
    return {first.data + b * stride, first.rows, first.cols, first.ld};
  }

  [[nodiscard]] HostBatch slice(Index from, Index size) const {
    return {(*this)[from], stride, size};
  }
};

/// Overwrites each A with R and the reflectors, by the route of tuning::host_batch_plan or of
/// MAGMA_ROUTE. `tau` is min(m, n) by 1. Takes its memory, which is bounded for any count, before
/// it changes data, and has finished when it returns.
template <Scalar T>
void geqrf(Queue& queue, HostBatch<T> A, HostBatch<T> tau);

}  // namespace tephra::dense
