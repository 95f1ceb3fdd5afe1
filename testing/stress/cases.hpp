// The two sources of cases.
#pragma once

#include <fnmatch.h>

#include <cstdint>
#include <span>
#include <string>

#include "testing/stress/campaign.hpp"

namespace tephra::testing::stress {

using Choice = std::span<const Tester* const>;

/// Whether a name such as dgetrf_gpu matches the shell's pattern, which may be an extended one.
inline bool matches(const Tester& tester, const char* pattern) {
  return fnmatch(pattern, std::string(tester.subject.name()).c_str(), FNM_EXTMATCH) == 0;
}

struct Draw {
  Index count = 100'000;
  Index largest = 160;  ///< The order of a square matrix. Others have about as many elements.
  std::uint64_t seed = 1;
};

/// Case i depends on i, the draw and the testers, and not on the number of threads.
void run_random_cases(Campaign& campaign, Choice testers, Draw draw);

/// Puts each kind of input that has broken other libraries to each tester that it applies to.
void run_known_cases(Campaign& campaign, Choice testers);

}  // namespace tephra::testing::stress
