// tephra_stress, which puts random or notorious cases to the testers.
#include <cstdio>
#include <exception>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "testing/frame/number.hpp"
#include "testing/programs/testers.hpp"
#include "testing/stress/cases.hpp"

namespace tephra::testing::stress {
namespace {

constexpr const char* usage =
    R"(Usage: tephra_stress [PATTERN] [--known] [--cases N] [--largest N] [--seed N]
Runs guarded cases on the testers that match PATTERN, such as '?getr*', on every OpenMP thread.
Each failure comes with the command that repeats it.

  --known      the table of inputs that have broken other libraries, and no random cases
  --cases N    how many random cases (100000)
  --largest N  about the largest order (160)
  --seed N     (1))";

struct Flags {
  const char* pattern = "*";
  bool known = false;
  Draw draw;
};

Flags parse(std::span<char* const> words) {
  Flags flags;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string_view name = *word;
    const auto value = [&](int least) {
      return parse_number(++word == words.end() ? "" : *word, least);
    };
    if (name == "--known") {
      flags.known = true;
    } else if (name == "--cases") {
      flags.draw.count = value(1);
    } else if (name == "--largest") {
      flags.draw.largest = value(4);
    } else if (name == "--seed") {
      flags.draw.seed = value(0);
    } else if (!name.starts_with('-')) {
      flags.pattern = *word;
    } else {
      throw std::invalid_argument(usage);
    }
  }
  return flags;
}

int run(const Flags& flags) {
  const Testers testers = all_testers();
  std::vector<const Tester*> chosen;
  for (const Tester& tester : testers.all()) {
    if (matches(tester, flags.pattern)) {
      chosen.push_back(&tester);
    }
  }
  if (chosen.empty()) {
    throw std::invalid_argument("no tester matches; tephra_tester lists them");
  }

  Campaign campaign;
  if (flags.known) {
    run_known_cases(campaign, chosen);
  } else {
    run_random_cases(campaign, chosen, flags.draw);
  }
  return campaign.conclude();
}

}  // namespace
}  // namespace tephra::testing::stress

int main(int argc, char** argv) {
  namespace stress = tephra::testing::stress;
  try {
    return stress::run(stress::parse({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
    return 2;
  }
}
