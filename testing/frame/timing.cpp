#include "testing/frame/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <utility>

namespace tephra::testing {

double median(std::vector<double> times) {
  if (std::ranges::any_of(times, [](double ms) { return std::isnan(ms); })) {
    return std::nan("");
  }
  std::ranges::sort(times);
  return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
}

double median_ms(const std::function<void()>& prepare, const std::function<void()>& run,
                 double budget_ms) {
  using Clock = std::chrono::steady_clock;
  const auto sample = [&] {
    prepare();
    const Clock::time_point start = Clock::now();
    run();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  };

  constexpr std::size_t most_runs = 11;
  sample();
  std::vector<double> times = {sample()};
  for (double total = times.back(); times.size() < most_runs && total < budget_ms;) {
    total += times.emplace_back(sample());
  }
  return median(std::move(times));
}

}  // namespace tephra::testing
