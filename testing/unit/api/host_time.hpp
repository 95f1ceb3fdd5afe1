// Timing a call that takes microseconds.
#pragma once

#include <algorithm>
#include <iostream>

#include "magma_v2.h"

namespace tephra::test {

/// The time of one call in the best of several bursts, each too short to fill a stream's backlog.
/// Also printed.
template <class Call>
double host_microseconds(Call call, magma_queue_t queue = nullptr) {
  constexpr int bursts = 20;
  constexpr int calls = 100;
  double best = 1e9;
  for (int burst = 0; burst < bursts; ++burst) {
    const double start = magma_sync_wtime(queue);
    for (int i = 0; i < calls; ++i) {
      call();
    }
    best = std::min(best, 1e6 * (magma_wtime() - start) / calls);
  }
  std::cout << "host time: " << best << " us\n";
  return best;
}

}  // namespace tephra::test
