// Runs a problem, and says what is wrong with its result.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "testing/frame/library.hpp"
#include "testing/frame/problem.hpp"
#include "testing/frame/report.hpp"
#include "testing/frame/tester.hpp"

namespace tephra::testing {

class Judge {
 public:
  Judge(const Library& library, Problem& problem)
      : library_(library), problem_(problem), options_(problem.request_.options) {}

  /// Times the routine, which is the tester's or a peer's, and judges its last result.
  [[nodiscard]] Outcome time(const Tester& tester, Function routine, magma_queue_t queue) const;

  /// For --guard: runs the tester's routine twice among NaN, and judges both results.
  [[nodiscard]] Outcome guard(const Tester& tester) const;

  /// Makes ready for a run in that space, or else with each operand in its home.
  void restore(std::optional<Space> space) const;

  /// The errors in the last result, whoever computed it.
  [[nodiscard]] Outcome measure() const;

 private:
  /// For a result that has been fetched, and the status that came with it.
  [[nodiscard]] Outcome verdict(int status) const;
  [[nodiscard]] Outcome errors() const;
  [[nodiscard]] std::string find_trespass() const;
  [[nodiscard]] std::string find_wrong_info(int status) const;

  void fetch() const;
  void spoil() const;
  [[nodiscard]] bool is_spoiled(Index b) const;
  [[nodiscard]] std::size_t fingerprint() const;

  const Library& library_;
  Problem& problem_;
  const Options& options_;
};

}  // namespace tephra::testing
