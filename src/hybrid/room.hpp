// What a routine on a host matrix does when the device has no room for it.
#pragma once

#include <cstddef>
#include <string>

#include "control/core/error.hpp"
#include "control/runtime/queue.hpp"
#include "src/hybrid/plan.hpp"
#include "src/hybrid/staging.hpp"

namespace tephra::hybrid {

/// Throws as a failed allocation does if `bytes` are over the device's budget.
inline void require_room(std::size_t bytes) {
  if (bytes > device_budget()) {
    throw Error(ErrorCode::device_allocation, std::to_string(bytes) + " bytes are over the budget");
  }
}

/// The device memory for mirrors of host matrices.
template <class... T>
std::size_t mirror_bytes(HostMatrix<T>... matrices) {
  return (Temporary<T>::bytes(matrices.rows, matrices.cols) + ...);
}

template <class T>
bool have_room(HostMatrix<T> A, HostMatrix<T> B) {
  return mirror_bytes(A, B) <= device_budget();
}

/// Runs `work(dA, dB)` on mirrors, and fetches what it did to B and to the part `uplo` of A.
template <class T, class Work>
void on_mirrors(Queue& queue, Uplo uplo, HostMatrix<T> A, HostMatrix<T> B, Work work) {
  const Mirror dA(queue, A);
  const Mirror dB(queue, B);
  work(*dA, *dB);
  fetch(queue, uplo, *dA, A);
  fetch(queue, *dB, B);
}

/// Runs `work`, and says whether it did. The CPU is to do the job instead if that is the route, or
/// if the device runs out of memory on a route that was not forced. So `work` must change no host
/// data before it has all its memory.
template <class Work>
bool try_on_device(Queue& queue, Route route, Work work) {
  if (route == Route::cpu) {
    return false;
  }
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::device_allocation || forced_route()) {
      throw;
    }
    queue.sync();
    return false;
  }
}

}  // namespace tephra::hybrid
