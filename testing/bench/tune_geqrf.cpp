// Measures a table for batched QR on the current device, and prints it as C++.
//
// A step leaves a smaller problem, so the cells are filled from the smallest up: each candidate is
// timed with the best steps already found for what follows it.
#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <limits>
#include <string>
#include <vector>

#include "control/runtime/workspace.hpp"
#include "control/tuning/geqrf_axes.hpp"
#include "src/api/on_queue.hpp"
#include "src/qr/geqrf.hpp"
#include "src/qr/planner.hpp"
#include "testing/bench/workload.hpp"
#include "testing/frame/flops.hpp"
#include "testing/frame/library.hpp"
#include "testing/frame/timing.hpp"

namespace tephra::testing {
namespace {

using tuning::Step;
using Path = Step::Path;
namespace axes = tuning::geqrf_axes;

/// As geqrf_axes.hpp names it.
std::string name(Step step) {
  constexpr std::array letters{"ANY", "C", "T", "S", "B"};
  const std::string letter = letters.at(static_cast<std::size_t>(step.path));
  return step.columns == 0 ? letter : letter + std::to_string(step.columns);
}

/// Those worth a trial on an m by n matrix, simplest first.
std::vector<Step> candidates(Index m, Index n) {
  std::vector<Step> steps{axes::C, axes::T, axes::S};
  for (const Step staged : {axes::C16, axes::C32, axes::C48, axes::C64}) {
    if (staged.columns < lesser(m, n)) {
      steps.push_back(staged);
    }
  }
  for (const Step blocked : {axes::B8, axes::B16, axes::B32, axes::B64}) {
    const Index width = blocked.columns;
    const bool too_narrow = width < 32 && n > 4 * width && m > width;
    const bool too_wide = width > 16 && m <= width / 2;
    if (!too_narrow && !too_wide) {
      steps.push_back(blocked);
    }
  }
  return steps;
}

template <Scalar T>
class Tuner {
 public:
  explicit Tuner(magma_queue_t queue)
      : queue_(*queue),
        workload_(queue, (Index{7} << 30) / sizeof(T)),
        steps_(axes::cells),
        table_(tuning::geqrf_table(queue_.limits(), precision_of<T>)) {
    table_.counts = axes::counts;
    table_.heights = axes::heights;
    table_.widths = axes::widths;
    table_.steps = steps_;
  }

  void print() {
    std::printf("\ninline constexpr Steps %c{\n", static_cast<char>(precision_of<T>));
    for (const Index count : axes::counts) {
      std::printf(count == axes::counts.back() ? "  // More matrices.\n  //"
                                               : "  // Up to %ld matrices.\n  //",
                  count);
      for (const Index n : axes::widths) {
        std::printf(n == axes::widths.front() ? "%2ld" : "%5ld", n);
      }
      std::printf(" columns\n");
      for (const Index m : axes::heights) {
        for (const Index n : axes::widths) {
          std::printf(n == axes::widths.front() ? "%6s," : "%4s,", name(tune(m, n, count)).c_str());
        }
        std::printf("  // %ld rows\n", m);
      }
    }
    std::printf("};\n");
  }

 private:
  /// A batch that stands for the interval of counts ending at `end`; 0 if it would take too long.
  [[nodiscard]] Index typical_count(Index m, Index n, Index end) const {
    constexpr Index enough_bytes = Index{256} << 20;
    constexpr double most_flops = 5e11;
    const Index count = end != axes::counts.back()
                            ? end / 2
                            : std::clamp<Index>(enough_bytes / sizeof(T) / (m * n), end, 1'000'000);
    const bool affordable = geqrf_flops<T>(m, n) * static_cast<double>(count) <= most_flops;
    return affordable && workload_.holds(m, n, count) ? count : 0;
  }

  Step tune(Index m, Index n, Index end) {
    Step& cell = steps_[table_.cell(m, n, end)];
    const Index count = typical_count(m, n, end);
    if (count == 0) {
      return cell;
    }
    workload_.reshape(m, n, count);
    Step best;
    double best_ms = std::numeric_limits<double>::infinity();
    for (const Step step : candidates(m, n)) {
      if (qr::Planner<T>{queue_.limits(), table_, count}.allows(step, m, n)) {
        cell = step;
        constexpr double noise = 1.005;
        if (const double ms = time(); ms * noise < best_ms) {
          best = step;
          best_ms = ms;
        }
      }
    }
    return cell = best;
  }

  double time() {
    const Batch<T> A = workload_.A();
    const Scratch work(queue_,
                       qr::geqrf_workspace<T>(&queue_.limits(), A.rows, A.cols, A.count, &table_));
    const auto run = [&] {
      qr::geqrf(queue_, A, workload_.tau(), workload_.info(), work.data(), &table_);
      queue_.sync();
    };
    constexpr double budget_ms = 1.5;
    return median_ms([&] { workload_.restore(); }, run, budget_ms);
  }

  Queue& queue_;
  Workload<T> workload_;
  std::vector<Step> steps_;
  tuning::GeqrfTable table_;
};

void tune(const std::string& card) {
  const Library library(0);
  if (!library.on_gpu()) {
    throw std::runtime_error("there is no GPU to measure");
  }
  std::printf(
      "// Batched QR's steps as measured on an %s by tune_geqrf, which wrote this file.\n"
      "// geqrf_axes.hpp explains the letters.\n#pragma once\n\n"
      "#include \"control/tuning/geqrf_axes.hpp\"\n\n"
      "namespace tephra::tuning::geqrf_axes::%s {\n// clang-format off\n",
      library.queue()->limits().name, card.c_str());
#define TEPHRA_TUNE(T) Tuner<T>(library.queue()).print();
  TEPHRA_FOR_EACH_SCALAR(TEPHRA_TUNE)
  std::printf("\n// clang-format on\n}  // namespace tephra::tuning::geqrf_axes::%s\n",
              card.c_str());
}

}  // namespace
}  // namespace tephra::testing

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::fputs("usage: tune_geqrf CARD > control/tuning/geqrf_CARD.hpp\n", stderr);
    return 2;
  }
  tephra::testing::tune(argv[1]);
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "tune_geqrf: %s\n", failure.what());
  return 1;
}
