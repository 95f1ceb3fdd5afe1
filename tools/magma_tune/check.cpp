#include "tools/magma_tune/check.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <random>
#include <stdexcept>

namespace tephra::tuner {
namespace {

using tuning::Section;

constexpr double tolerance = 1.1;

class Draws {
 public:
  Draws(const std::vector<Section*>& sections, unsigned seed) : random_(seed) {
    // A batched factorization has five times the share of another routine.
    for (Section* section : sections) {
      urn_.insert(urn_.end(), Model::covers(section->routine) ? 5 : 1, section);
    }
  }

  Section& section() { return *urn_[random_() % urn_.size()]; }

  /// Half of the shapes are square. The batch has up to twice the size that fills the device.
  Problem problem(const Section& section) {
    const Traits traits = traits_of(section.routine);
    const Index least = traits.batched() ? 2 : 32;
    const Index most = !traits.batched() ? 4096 : traits.effort > 1 ? 128 : 1024;
    Problem drawn{section.routine, section.precision, {}};
    drawn.shape.m = drawn.shape.n = off_grid(section, least, most);
    if (!traits.square() && random_() % 2 == 0) {
      drawn.shape.m = off_grid(section, least, 4 * most);
    }
    if (traits.batched()) {
      const Index filling = 2 * traits.filling_bytes() / drawn.bytes();
      drawn.shape.count = size(1, std::clamp<Index>(filling, 1, Index{1} << 20));
    }
    return drawn;
  }

 private:
  /// Uniform in its logarithm.
  Index size(Index least, Index most) {
    const double share = std::ldexp(static_cast<double>(random_()), -32);
    const auto ratio = static_cast<double>(most) / static_cast<double>(least);
    return std::llround(static_cast<double>(least) * std::pow(ratio, share));
  }

  Index off_grid(const Section& section, Index least, Index most) {
    Index n = size(least, most);
    while (std::ranges::binary_search(section.heights, n) ||
           std::ranges::binary_search(section.widths, n)) {
      ++n;
    }
    return n;
  }

  std::mt19937 random_;
  std::vector<Section*> urn_;
};

/// The time of the table's choice over the best.
double regret(Setup& setup, Section& section, const Problem& problem) {
  tuning::Cell& cell = section.cells[section.index(setup.run_for(problem).shape)];
  const Choice chosen = cell.choice;
  Search search(setup, cell, {problem});
  Handicaps none;
  const Choice best = search.best(0, none).choice;
  if (best == chosen) {
    return 1;
  }
  // The least of many times is biased, so both are timed afresh.
  const auto least_ms = [&](const Choice& choice) {
    const double first = search.trial(choice).ms.front();
    return lesser(first, search.trial(choice).ms.front());
  };
  const double best_ms = least_ms(best);
  const double chosen_ms = least_ms(chosen);
  if (chosen_ms > tolerance * best_ms) {
    std::printf("%s: %s takes %.4f ms, and %s %.4f\n", problem.name().c_str(),
                std::string(chosen.word()).c_str(), chosen_ms, std::string(best.word()).c_str(),
                best_ms);
  }
  return greater(chosen_ms / best_ms, 1.0);
}

void summarise(std::string_view name, const std::vector<double>& regrets) {
  double logs = 0;
  for (const double regret : regrets) {
    logs += std::log(regret);
  }
  std::printf("%-14s %4td of %4zu within 10%% of the best; mean %.3f, worst %.2f\n",
              std::string(name).c_str(),
              std::ranges::count_if(regrets, [](double regret) { return regret <= tolerance; }),
              regrets.size(), std::exp(logs / static_cast<double>(regrets.size())),
              std::ranges::max(regrets));
}

}  // namespace

void check(Setup& setup, const std::vector<Section*>& sections, int shapes, unsigned seed) {
  Draws draws(sections, seed);
  std::map<std::string_view, std::vector<double>> by_routine;
  std::vector<double> all;
  try {
    while (std::ssize(all) < shapes && !setup.must_stop()) {
      Section& section = draws.section();
      const Problem problem = draws.problem(section);
      if (setup.bench.holds(setup.run_for(problem))) {
        all.push_back(regret(setup, section, problem));
        by_routine[tuning::name_of(section.routine)].push_back(all.back());
      }
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the summary has fewer shapes.
  }
  if (all.empty()) {
    throw std::runtime_error("there was no time for any shape");
  }
  for (const auto& [name, regrets] : by_routine) {
    summarise(name, regrets);
  }
  summarise("all", all);
}

}  // namespace tephra::tuner
