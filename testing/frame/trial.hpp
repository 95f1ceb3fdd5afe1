// One problem, put to every implementation of a routine: one row of a tester's output.
#pragma once

#include <magma_v2.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "control/core/scalar.hpp"
#include "testing/frame/library.hpp"
#include "testing/frame/operand.hpp"
#include "testing/frame/options.hpp"
#include "testing/frame/report.hpp"
#include "testing/frame/vendor.hpp"

namespace tephra::testing {

/// Enqueues a libmagma's routine on the whole batch, and returns its status.
using Call = std::function<magma_int_t(magma_int_t* info_array, magma_queue_t queue)>;

/// All that is particular to a routine. Only what the options ask for is called.
struct Problem {
  std::vector<AnyOperand*> operands;
  double flops;                                      ///< Of one matrix.
  std::function<std::vector<double>(Index)> errors;  ///< Of one matrix, in the subject's order.
  std::vector<double> bounds;
  Call ours;
  std::function<Call(const Peer&)> peer;
  std::function<std::vector<vendor::Routine>(magma_queue_t)> vendor;
  std::function<void(Index)> cpu;  ///< On one matrix.
};

class Trial {
 public:
  /// What the trials of one run share.
  struct Setting {
    const Options* options;
    const Library* library;
    const Peer* peer;  ///< May be null.
    const Subject* subject;
    Report* report;
  };

  /// `size` and `seed` are for generated input.
  Trial(Setting setting, Size size, std::uint64_t seed)
      : setting_(setting), size_(size), seed_(seed) {}

  [[nodiscard]] double tol() const { return setting_.options->tol; }

  [[nodiscard]] const Options& options() const { return *setting_.options; }

  /// The matrices, from the input file or generated. They set the shape and count of the trial.
  template <Scalar T>
  Operand<T> input();

  /// A vector for each matrix of the input, NaN before each run.
  template <Scalar T>
  [[nodiscard]] Operand<T> output(const std::string& name, Index length) const {
    return {HostBatch<T>(BatchLayout::aligned(length, 1, layout_.count, 1)), Rank::vector,
            '_' + name, setting_.library->queue()};
  }

  /// An m by n matrix for each matrix of the input, uniform in (-1, 1).
  template <Scalar T>
  [[nodiscard]] Operand<T> random(const std::string& name, Index m, Index n) const;

  /// An operand that the tester has computed. The main one has no name.
  template <Scalar T>
  [[nodiscard]] Operand<T> operand(const std::string& name, HostBatch<T> batch) const {
    return {std::move(batch), Rank::matrix, name.empty() ? "" : '_' + name,
            setting_.library->queue()};
  }

  /// Times and checks each implementation, saves our result if asked to, and reports.
  void run(const Problem& problem) const;

 private:
  [[nodiscard]] Outcome run_library(const Problem& problem, const Call& call,
                                    magma_queue_t queue) const;
  void run_vendor(const Problem& problem, Row& row) const;
  [[nodiscard]] Outcome run_cpu(const Problem& problem) const;
  void restore(const Problem& problem) const;
  void check(const Problem& problem, Outcome& outcome) const;
  void save(const Problem& problem) const;

  Setting setting_;
  Size size_;
  std::uint64_t seed_;
  BatchLayout layout_{};
};

}  // namespace tephra::testing
