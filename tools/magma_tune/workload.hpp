// Random batches that stay on the device, and the routines that run on them.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "control/runtime/queue.hpp"
#include "control/runtime/workspace.hpp"
#include "tools/magma_tune/routines.hpp"

namespace tephra::tuner {

/// The memory that all workloads share, so that only the one last restored holds anything.
class Bench {
 public:
  /// For problems of up to `capacity` bytes, which repeat after `period` real numbers. A prime
  /// keeps the columns of a matrix distinct.
  Bench(Queue& queue, Index capacity, Index period);

  [[nodiscard]] Queue& queue() const { return queue_; }
  [[nodiscard]] bool holds(const Problem& problem) const;

  /// Fills the start of the matrices' room with numbers uniform in (-1, 1), and returns it.
  template <std::floating_point R>
  R* fill(Index count) const;

  /// Room on the host for one download, until the next.
  void* staging(std::size_t bytes);

 private:
  Queue& queue_;
  Index capacity_;
  Index period_;
  Scratch singles_;
  Scratch doubles_;
  Scratch matrices_;
  std::vector<std::byte> staging_;
};

class Workload {
 public:
  static std::unique_ptr<Workload> make(Bench& bench, const Problem& problem);

  Workload() = default;
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  virtual ~Workload() = default;

  /// Brings back the input, and waits.
  virtual void restore() = 0;
  /// Runs the routine by the table in use, and waits.
  virtual void run() = 0;
  /// Whether it got the last matrices right: one that is large, or up to eight small ones.
  [[nodiscard]] virtual bool is_right() = 0;
};

}  // namespace tephra::tuner
