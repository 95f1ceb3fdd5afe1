// Times the eigenvalues and singular values of one matrix against cuSOLVER plus the copies.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "testing/bench/peers.hpp"
#include "testing/bench/spectral_workload.hpp"
#include "testing/frame/number.hpp"
#include "testing/frame/timing.hpp"
#include "testing/unit/support/setting.hpp"

namespace tephra::testing::spectra {
namespace {

constexpr const char* usage = R"(usage: bench_spectral [FLAG...] CASE...
  CASE        ROUTINE[+VARIANT]:N[,N...], such as dsyevd:256,1024 or zgeev+left:512
  ROUTINE     s, d, c or z, and then syevd, syevd_gpu, sygvd, gesvd or geev
  VARIANT     values: no vectors; left: geev's left ones too; singular: half of the columns are zero
  --routes    time each MAGMA_ROUTE too, which is how the tuning table is made
  --novendor  do not time cuSOLVER
)";

constexpr Info largest_for_cpu = 256;

struct Flags {
  bool routes = false;
  bool vendor = true;
};

/// A first run that takes over half a second is the only one.
double time_of(Workload& workload, const std::function<void()>& run) {
  using Clock = std::chrono::steady_clock;
  workload.restore();
  const Clock::time_point start = Clock::now();
  run();
  const double ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  return ms > 500 ? ms : median_ms([&] { workload.restore(); }, run, 10);
}

/// Loads the kernels, which a single run would otherwise pay for.
void warm_up(const std::string& name, Flags flags, magma_queue_t queue) {
  Workload small(name, 384, queue);
  small.restore();
  small.solve();
  if (const auto rival = flags.vendor ? small.rival() : nullptr) {
    small.restore();
    rival();
  }
}

/// The largest difference between two spectra, over the largest value.
double difference(const std::vector<double>& ours, const std::vector<double>& theirs) {
  double worst = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const double gap = std::abs(ours[i] - theirs[i]);
    worst = std::isnan(gap) ? HUGE_VAL : greater(worst, gap);
  }
  return worst / greater(-theirs.front(), theirs.back());
}

/// Prints a row. Returns our time over the vendor's, which is infinite if our values are wrong.
std::optional<double> measure(const std::string& name, Info n, Flags flags, magma_queue_t queue) {
  Workload workload(name, n, queue);
  const auto ours = [&] { return time_of(workload, [&] { workload.solve(); }); };
  const auto rival = flags.vendor ? workload.rival() : nullptr;
  double ms = HUGE_VAL;
  double theirs = HUGE_VAL;
  std::vector<double> values;
  // Whichever comes first is the slower for it, and geev's work on the CPU varies by a tenth, so
  // all but long runs take turns.
  for (int round = 0; round == 0 || (round < 3 && ms < 3000); ++round) {
    ms = lesser(ms, ours());
    if (rival) {
      values = workload.values();
      theirs = lesser(theirs, time_of(workload, rival));
    }
  }
  const double apart = rival ? difference(values, workload.values()) : 0;
  // cuSOLVER's polar method perturbs a singular matrix, and in single precision a large one.
  const bool agree = apart <= std::sqrt(epsilon_of(workload.type));
  const bool right =
      agree || (name.substr(1).starts_with("gesvd") && workload.has_norm_of(values) &&
                (name.ends_with("+singular") || !workload.has_norm_of(workload.values())));
  std::printf("%-16s %6d  ours %10.3f ms", name.c_str(), static_cast<int>(n), ms);
  for (const char* route : {"cpu", "gpu", "vendor"}) {
    if (flags.routes && (n <= largest_for_cpu || *route != 'c')) {
      const test::Setting forced("MAGMA_ROUTE", route);
      std::printf("  %s %9.3f", route, ours());
    }
  }
  std::optional<double> ratio;
  if (rival) {
    ratio = right ? ms / theirs : HUGE_VAL;
    std::printf("  cuSOLVER %10.3f  ratio %5.2f  values differ by %.0e%s", theirs, *ratio, apart,
                right && !agree ? ", and cuSOLVER's are perturbed" : "");
  }
  std::printf("\n");
  return ratio;
}

int run(const std::vector<std::string>& arguments) {
  magma_queue_t queue = nullptr;
  magma_queue_create(0, &queue);
  Flags flags{.vendor = magma_getdevice_arch() != 0};
  double worst = 0;
  for (const std::string& argument : arguments) {
    if (argument == "--routes" || argument == "--novendor") {
      flags = {flags.routes || argument == "--routes", flags.vendor && argument != "--novendor"};
      continue;
    }
    const std::size_t colon = argument.find(':');
    const std::string name = argument.substr(0, colon);
    warm_up(name, flags, queue);
    std::istringstream sizes(argument.substr(colon + 1));
    for (std::string size; std::getline(sizes, size, ',');) {
      const Info n = parse_number<Info>(size, 1);
      const double ratio = measure(name, n, flags, queue).value_or(0);
      worst = n >= 256 || std::isinf(ratio) ? greater(worst, ratio) : worst;
    }
  }
  magma_queue_destroy(queue);
  return worst == 0 || at_most(1.1, "the worst ratio from order 256 up", worst) ? 0 : 1;
}

}  // namespace
}  // namespace tephra::testing::spectra

int main(int argc, char** argv) {
  try {
    if (argc > 1) {
      return tephra::testing::spectra::run({argv + 1, argv + argc});
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench_spectral: %s\n", error.what());
  }
  std::fputs(tephra::testing::spectra::usage, stderr);
  return 2;
}
