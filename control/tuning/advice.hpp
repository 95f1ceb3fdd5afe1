// What a table says of one call, and the line about it that MAGMA_LOG=1 prints.
#pragma once

#include <string>
#include <string_view>

#include "control/core/view.hpp"
#include "control/runtime/queue.hpp"
#include "control/tuning/table.hpp"

namespace tephra::tuning {

/// Whether MAGMA_LOG was 1 at the first call.
bool logging();

/// Prints the path that a call takes, and what chose it.
void log(std::string_view routine, Shape shape, std::string_view path, std::string_view chooser);

/// The choosers other than tables.
inline constexpr std::string_view by_rules = "the rules";
inline constexpr std::string_view by_host = "the host back end";

class Advice {
 public:
  /// The device's table has a say only if it `applies`: if the call is of the kind that is
  /// measured.
  Advice(const DeviceLimits& device, Routine routine, Precision precision, Shape shape,
         bool applies);

  template <Scalar T>
  Advice(const Queue& queue, Routine routine, const Batch<T>& A, bool applies = true)
      : Advice(queue.limits(), routine, precision_of<T>, {A.rows, A.cols, A.count}, applies) {}

  [[nodiscard]] Choice choice() const;
  /// As in "table h100: B32".
  [[nodiscard]] std::string chooser() const;

  /// Logs a call on a batch that is not empty. `path()` is called only if it is wanted.
  template <class Path>
  void log(Path path) const {
    if (logging() && shape_.m > 0 && shape_.n > 0 && shape_.count > 0) {
      tuning::log(name_of(routine_, precision_), shape_,
                  on_host_ ? std::string("on the CPU") : path(), chooser());
    }
  }

  /// The same, where the back end is known to be the host's.
  void log_on_cpu() const {
    log([] { return ""; });
  }

 private:
  Routine routine_;
  Precision precision_;
  Shape shape_;
  bool on_host_;
  const Table* table_;  ///< Null if it has no say.
};

}  // namespace tephra::tuning
