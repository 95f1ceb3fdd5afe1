// How the host back end works through a batch.
#pragma once

#include <functional>

#include "control/core/view.hpp"

namespace tephra {

/// Calls `body(b)` for each b in [0, count), on all cores and with one LAPACK thread each. A batch
/// of one leaves the cores to LAPACK. Rethrows what a body throws.
void for_each_on_host(Index count, const std::function<void(Index)>& body);

/// On the host back end, the CPU can reach device memory.
template <class T>
HostMatrix<T> on_host(const Matrix<T>& A) {
  return {A.data, A.rows, A.cols, greater<Index>(A.ld, 1)};
}

}  // namespace tephra
