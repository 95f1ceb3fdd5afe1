#include "testing/frame/tester.hpp"

#include <cstdio>
#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "testing/frame/library.hpp"
#include "testing/frame/options.hpp"

namespace tephra::testing {
namespace {

/// Returns the number of trials that failed.
int run_trials(const Options& options, const Subject& subject, void (*test)(Trial&)) {
  const Library library(options.device);
  Report report(subject, options, library.on_gpu());
  for (const std::string& flag : options.ignored) {
    report.note(flag + " has no effect here");
  }

  std::unique_ptr<Peer> peer;
  if (!options.peer.empty()) {
    peer = std::make_unique<Peer>(options.peer, options.device);
    if (peer->shares_kernels()) {
      report.note("the peer is a Tephra, so it runs on our libmagma_device");
    }
  }

  // A file brings its own size.
  for (const Size size : options.input.empty() ? options.sizes : std::vector<Size>(1)) {
    for (int iteration = 0; iteration < options.iterations; ++iteration) {
      Trial trial({&options, &library, peer.get(), &subject, &report}, size,
                  options.seed + iteration);
      test(trial);
    }
  }
  return report.failures();
}

}  // namespace

int run_tester(int argc, const char* const* argv, const Subject& subject, void (*test)(Trial&)) {
  const std::string program = "testing_" + (static_cast<char>(subject.precision) + subject.routine);
  try {
    const Options options = parse_options({argv + 1, argv + argc});
    if (options.help) {
      std::printf("Usage: %s [FLAG]...\nTimes and checks %s. Defaults are in parentheses.\n\n%s",
                  program.c_str(), subject.symbol().c_str(), usage().c_str());
      return 0;
    }
    return run_trials(options, subject, test) == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s: %s\n", program.c_str(), error.what()));
    return 2;
  }
}

}  // namespace tephra::testing
