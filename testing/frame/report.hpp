// What a tester prints: rows on the standard output, and all else on the standard error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "testing/frame/host_batch.hpp"
#include "testing/frame/options.hpp"

namespace tephra::testing {

/// What a tester tests.
struct Subject {
  std::string symbol;  ///< Such as "magma_dgeqrf_batched".
  Type type;

  /// Such as "dgeqrf_batched", and "testing_dgeqrf_batched".
  [[nodiscard]] std::string_view name() const {
    return std::string_view(symbol).substr(symbol.find('_') + 1);
  }
  [[nodiscard]] std::string tester() const { return "testing_" + std::string(name()); }
};

/// How one implementation did on one problem.
struct Outcome {
  std::optional<double> ms;    ///< Nothing if it did not run.
  std::vector<double> errors;  ///< The worst in the batch. Empty if they were not measured.
  std::string failure;         ///< Empty if there was none.
};

struct Row {
  BatchLayout layout;
  double work;                        ///< Of the whole batch.
  std::string rate;                   ///< The heading for that over the time: gflops or gbytes.
  std::vector<std::string> measures;  ///< The names of the errors.
  Outcome ours;
  Outcome vendor;
  Outcome cpu;
  Outcome peer;
  std::string vendor_name;
};

/// Says which back end is in use.
void print_environment(const Options& options);

class Report {
 public:
  Report(Subject subject, const Options& options, bool on_gpu);

  void add(const Row& row);

  /// Says `text`, unless it has been said before.
  void note(const std::string& text);

  /// The rows in which we or the peer failed.
  [[nodiscard]] int failures() const { return failures_; }

 private:
  struct Cell {
    std::string heading;
    std::string text;
    bool in_table;  ///< Comma-separated values always have every column.
  };

  [[nodiscard]] std::vector<Cell> cells(const Row& row, bool failed) const;
  void print(const std::vector<Cell>& line, bool headings) const;

  Subject subject_;
  const Options* options_;
  bool on_gpu_;
  bool has_headings_ = false;
  int failures_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace tephra::testing
