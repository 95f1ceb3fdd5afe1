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

}  // namespace tephra
