// The body of every testing_* program.
#pragma once

#include "testing/frame/report.hpp"
#include "testing/frame/trial.hpp"

namespace tephra::testing {

/// Reads main's arguments and calls `test` for each problem that they ask for. Returns the exit
/// status: 0 if all is well, 1 if a result was wrong, and 2 if a flag, a file or the machine was.
int run_tester(int argc, const char* const* argv, const Subject& subject, void (*test)(Trial&));

/// Sets a problem's own call and its peer's from `bind(routine)`, which gives a Call.
template <class Routine, class Bind>
void bind_calls(Problem& problem, const Subject& subject, Routine ours, Bind bind) {
  problem.ours = bind(ours);
  problem.peer = [=](const Peer& peer) -> Call {
    return bind(peer.get<Routine>(subject.symbol()));
  };
}

}  // namespace tephra::testing
