// The one kernel for element-wise work.
#pragma once

#include "magmablas/simt/simt.hpp"

namespace tephra {

template <class Body>
struct ForEachKernel {
  static constexpr int max_threads = 256;
  static constexpr int min_blocks = 1;

  Index count;
  Body body;

  TEPHRA_DEVICE void operator()() const {
    const Index i = Index{simt::block_index()} * max_threads + simt::thread_index();
    if (i < count) {
      body(i);
    }
  }
};

/// Calls `body(i)` on the device for each i in [0, count), in no order.
template <class Body>
void for_each(Queue& queue, Index count, Body body) {
  using Kernel = ForEachKernel<Body>;
  if (count > 0) {
    simt::launch(queue, {ceil_div<Index>(count, Kernel::max_threads), Kernel::max_threads},
                 Kernel{count, body});
  }
}

/// The same for a body that also compiles for the host, which runs it if it is the back end.
template <class Body>
void for_each_anywhere(Queue& queue, Index count, Body body) {
  if (queue.runs_kernels()) {
    for_each(queue, count, body);
    return;
  }
  for (Index i = 0; i < count; ++i) {
    body(i);
  }
}

}  // namespace tephra
