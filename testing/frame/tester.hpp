// The catalogue of testers, and the program that runs them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "testing/frame/family.hpp"
#include "testing/frame/problem.hpp"
#include "testing/frame/report.hpp"

namespace tephra::testing {

/// One routine in one precision.
struct Tester {
  Subject subject;
  Function address;
  Form form;
  Domain domain;
  std::unique_ptr<Problem> (*make)(const Request&);
  int (*call)(Function, Problem&);  ///< With ours or a peer's. Returns the routine's status.
  int version = 1;                  ///< Which of the testers with its name this is.

  /// The command that runs it.
  [[nodiscard]] std::string command() const;
};

class Testers {
 public:
  /// Adds a tester for each member of the family. Its problem is `Kind(request, Arguments...)`, and
  /// `Call` is a lambda without captures: (routine, Kind&) calls the routine on that problem.
  template <class Kind, auto... Arguments, class Routines, class Call>
  void add(const Routines& family, Form form, Call /*call*/) {
    const auto call = [](Function address, Problem& problem) -> int {
      return Call{}(typename Routines::Member{problem.type, address}, static_cast<Kind&>(problem));
    };
    add(family.types, family.symbols, family.addresses,
        {{"", Type::s}, nullptr, form, Kind::domain, make<Kind, Arguments...>, call});
  }

  [[nodiscard]] std::span<const Tester> all() const { return testers_; }

  /// The whole of main. Returns the exit status: 0 if all is well, 1 if a result was wrong, and 2
  /// if a flag, a file or the machine was.
  [[nodiscard]] int run(std::span<const char* const> arguments) const;

 private:
  template <class Kind, auto... Arguments>
  static std::unique_ptr<Problem> make(const Request& request) {
    // make_unique would compile a unique_ptr for each Kind.
    return std::unique_ptr<Problem>(new Kind(request, Arguments...));
  }

  void add(std::string_view types, const std::array<const char*, 4>& symbols,
           const std::array<Function, 4>& addresses, Tester tester);

  std::vector<Tester> testers_;
};

}  // namespace tephra::testing
