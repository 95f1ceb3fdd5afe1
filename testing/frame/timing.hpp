// The one way in which testers take a time.
#pragma once

#include <functional>
#include <vector>

namespace tephra::testing {

/// Of at least one time. It is NaN if any is.
double median(std::vector<double> times);

/// The median wall time of `run`, in milliseconds. After one warm-up it runs 11 times, or until the
/// runs add up to `budget_ms`. `prepare` comes before each run and is not timed.
double median_ms(const std::function<void()>& prepare, const std::function<void()>& run,
                 double budget_ms = 1000);

}  // namespace tephra::testing
