// One problem, put to every implementation of a routine: one row of a tester's output.
#pragma once

#include <optional>
#include <string>

#include "testing/frame/library.hpp"
#include "testing/frame/problem.hpp"
#include "testing/frame/report.hpp"
#include "testing/frame/tester.hpp"

namespace tephra::testing {

class Trial {
 public:
  /// What the trials of one tester share.
  struct Setting {
    const Options& options;
    const Library& library;
    const Tester& tester;
    const Peer* peer;           ///< May be null.
    const Tester& peer_tester;  ///< How to call it.
  };

  Trial(const Setting& setting, Problem& problem) : setting_(setting), problem_(problem) {}

  /// Times and checks each implementation, saves our result if asked to, and reports.
  void run(Report& report) const;

 private:
  void add_notes(Report& report) const;
  [[nodiscard]] Row describe_problem() const;
  [[nodiscard]] Outcome run_library(const Tester& tester, Function routine,
                                    magma_queue_t queue) const;
  void run_vendor(Row& row) const;
  [[nodiscard]] Outcome run_cpu() const;
  /// In that space, or else each operand in its home.
  void restore(std::optional<Space> space) const;
  void check(Outcome& outcome) const;
  [[nodiscard]] std::string find_overrun() const;
  [[nodiscard]] std::string find_info() const;
  void save(Report& report) const;

  Setting setting_;
  Problem& problem_;
};

}  // namespace tephra::testing
