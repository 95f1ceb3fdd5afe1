// What every batched entry point does with its arrays, its count and its queue.
#pragma once

#include <array>
#include <string_view>

#include "control/core/view.hpp"
#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"

namespace tephra::api {

/// Checks a call's arrays, which it is shown in their order, and then runs its work. An array that
/// is not `used`, or has nothing to point to, may be null.
class BatchedCall {
 public:
  /// A query needs no arrays and no queue.
  explicit BatchedCall(Index count, bool query = false)
      : count_(count), works_(count > 0 && !query) {}

  template <class T>
  T* array(T* address, std::string_view name, bool used = true) {
    if (used && works_) {
      require(address != nullptr, name);
      arrays_.at(size_++) = {address, name};
    }
    return address;
  }

  template <Scalar T>
  Batch<T> matrices(Index rows, Index cols, T** pointers, std::string_view name, Index ld,
                    std::string_view ld_name, bool used = true) {
    array(pointers, name, used && rows > 0 && cols > 0);
    require(ld >= greater<Index>(1, rows), ld_name);
    return Batch<T>::from_pointers(pointers, rows, cols, ld, count_);
  }

  template <Scalar T>
  Batch<T> vectors(Index length, T** pointers, std::string_view name, bool used = true) {
    array(pointers, name, used && length > 0);
    return Batch<T>::from_pointers(pointers, length, 1, length, count_);
  }

  /// Checks the count and the queue, and gives the latter back.
  magma_queue_t checked(magma_queue_t queue) const {
    require(count_ >= 0, "batchCount");
    require(queue != nullptr || !works_, "queue");
    return queue;
  }

  /// Calls `work(Queue&)` unless the batch is empty, and waits if an array is on the host.
  template <class Work>
  Status run(magma_queue_t queue, Work work) const {
    checked(queue);
    if (works_) {
      OnQueue on(queue);
      const bool wait = must_wait_for(*on, std::span(arrays_).first(size_));
      work(*on);
      if (wait) {
        on->sync();
      }
    }
    return MAGMA_SUCCESS;
  }

 private:
  Index count_;
  bool works_;
  std::array<CallerArray, 9> arrays_{};
  std::size_t size_ = 0;
};

}  // namespace tephra::api
