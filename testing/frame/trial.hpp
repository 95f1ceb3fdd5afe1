// One problem, put to every implementation of a routine: one row of a tester's output.
#pragma once

#include "testing/frame/judge.hpp"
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

  Trial(const Setting& setting, Problem& problem)
      : setting_(setting), problem_(problem), judge_(setting.library, problem) {}

  /// Times and checks each implementation, saves our result if asked to, and reports.
  void run(Report& report) const;

 private:
  void add_notes(Report& report) const;
  [[nodiscard]] Row describe_problem() const;
  void run_vendor(Row& row) const;
  [[nodiscard]] Outcome run_cpu() const;
  void restore(Space space) const;
  void save(Report& report) const;

  Setting setting_;
  Problem& problem_;
  Judge judge_;
};

}  // namespace tephra::testing
