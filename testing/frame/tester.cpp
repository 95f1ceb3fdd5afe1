#include "testing/frame/tester.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <string>

#include "testing/frame/library.hpp"
#include "testing/frame/options.hpp"
#include "testing/frame/trial.hpp"

namespace tephra::testing {
namespace {

constexpr std::string_view prefix = "testing_";

void list(const std::string& program, std::span<const Tester> all) {
  std::printf(
      "Usage: %s TESTER [FLAG]...\nRuns a tester, or each that matches a pattern such as "
      "'?getrf*'.\nThe name may go without \"testing_\". These are the testers and their "
      "routines:\n\n",
      program.c_str());
  for (const Tester& tester : all) {
    std::printf("%-42s %s\n", tester.command().c_str(), tester.subject.symbol.c_str());
  }
}

/// A name chooses one tester, and a pattern every version unless the options name one.
std::vector<const Tester*> choose(const std::string& pattern, bool several, const Options& options,
                                  std::span<const Tester> all) {
  std::vector<const Tester*> chosen;
  bool named = false;
  for (const Tester& tester : all) {
    if (fnmatch(pattern.c_str(), tester.subject.tester().c_str(), 0) != 0) {
      continue;
    }
    named = true;
    if ((several && !options.has("--version")) || tester.version == options.version) {
      chosen.push_back(&tester);
    }
  }
  if (chosen.empty()) {
    throw std::invalid_argument(named ? "--version: there is no such version"
                                      : "no tester has this name; tephra_tester lists them");
  }
  return chosen;
}

/// A peer is at its best with its workspace allocated beforehand, if it has a routine for that.
const Tester& for_peer(const Tester& tester, const Peer* peer, std::span<const Tester> all) {
  const std::string symbol = tester.subject.symbol + "_work";
  const auto found = std::find_if(all.begin(), all.end(), [&](const Tester& other) {
    return other.subject.symbol == symbol && other.make == tester.make;
  });
  return peer != nullptr && found != all.end() && peer->find<Function>(symbol) != nullptr ? *found
                                                                                          : tester;
}

/// Returns whether all trials passed. In a run of several testers, each leaves out the sizes that
/// are of the wrong shape for it.
bool passes(const Trial::Setting& setting, bool several) {
  const Options& options = setting.options;
  const Tester& tester = setting.tester;
  Report report(tester.subject, options, setting.library.on_gpu());
  if (several) {
    report.note(tester.subject.symbol);
  }
  if (setting.peer != nullptr && setting.peer->shares_kernels()) {
    report.note("the peer is a Tephra, so it runs on our libmagma_device");
  }
  const Recipe recipe = options.recipe_or(tester.domain.usual());

  // A file brings its own size.
  for (const Size size : options.input.empty() ? options.sizes : std::vector<Size>(1)) {
    for (int iteration = 0; iteration < options.iterations; ++iteration) {
      try {
        const std::unique_ptr<Problem> problem =
            tester.make({options, tester.subject.type, tester.form, recipe, size,
                         options.seed + iteration, setting.library.queue()});
        Trial(setting, *problem).run(report);
      } catch (const WrongShape& error) {
        if (!several) {
          throw;
        }
        report.note(error.what());
      }
    }
  }
  return report.failures() == 0;
}

int complain(const std::string& who, const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "%s: %s\n", who.c_str(), error.what()));
  return 2;
}

int run_testers(const std::string& pattern, std::span<const char* const> flags,
                std::span<const Tester> all) {
  const Options options = parse_options(flags);
  const bool several = pattern.find_first_of("*?[") != std::string::npos;
  const std::vector<const Tester*> chosen = choose(pattern, several, options, all);
  if (options.help) {
    std::printf("Usage: %s [FLAG]...\nTimes and checks %s. Defaults are in parentheses.\n\n%s",
                pattern.c_str(), several ? "each routine" : chosen[0]->subject.symbol.c_str(),
                usage(several ? "the routine's own" : chosen[0]->domain.usual()).c_str());
    return 0;
  }
  if (several && !options.output.empty()) {
    throw std::invalid_argument("--output holds one result, so it needs one tester");
  }

  const Library library(options.device);
  print_environment(options);
  const auto peer =
      options.peer.empty() ? nullptr : std::make_unique<Peer>(options.peer, options.device);
  int status = 0;
  for (const Tester* const tester : chosen) {
    try {
      const Trial::Setting setting{options, library, *tester, peer.get(),
                                   for_peer(*tester, peer.get(), all)};
      status = greater(status, passes(setting, several) ? 0 : 1);
    } catch (const std::exception& error) {
      status = complain(tester->subject.tester(), error);
    }
  }
  return status;
}

}  // namespace

std::string Tester::command() const {
  return subject.tester() + (version == 1 ? "" : " --version " + std::to_string(version));
}

void Testers::add(std::string_view types, const std::array<const char*, 4>& symbols,
                  const std::array<Function, 4>& addresses, Tester tester) {
  for (const char letter : types) {
    const auto type = static_cast<Type>(letter);
    tester.subject = {symbols[place_of(type)], type};
    tester.address = addresses[place_of(type)];
    const std::string_view name = tester.subject.name();
    const auto is_namesake = [&](const Tester& other) { return other.subject.name() == name; };
    tester.version = 1 + static_cast<int>(std::ranges::count_if(testers_, is_namesake));
    testers_.push_back(tester);
  }
}

int Testers::run(std::span<const char* const> arguments) const {
  std::string name = arguments.empty() ? "" : arguments.front();
  name.erase(0, name.rfind('/') + 1);
  if (!name.starts_with(prefix)) {
    if (arguments.size() < 2 || arguments[1][0] == '-') {
      list(name, testers_);
      return 0;
    }
    arguments = arguments.subspan(1);
    name = arguments.front();
    name.insert(0, name.starts_with(prefix) ? "" : prefix);
  }
  try {
    return run_testers(name, arguments.subspan(1), testers_);
  } catch (const std::exception& error) {
    return complain(name, error);
  }
}

}  // namespace tephra::testing
