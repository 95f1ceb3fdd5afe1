#include "tools/magma_tune/model.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

#include "tools/magma_tune/knobs.hpp"

namespace tephra::tuner {
namespace {

using Rates = Model::Rates;

constexpr Rates h100{1.98, 3.35, 50, 34, 67};

struct Target {
  std::string_view name;
  tuning::Card card;
  Rates rates;
  double matrix_on_h100;  ///< Of that card's code.
};

// The A100's bandwidth lies between those of its 40 and 80 GB forms.
std::vector<Target> targets() {
  return {{"a100", {"A100", 800, 108, 32, 163, 1}, {1.41, 1.8, 40, 9.7, 19.5}, 33.5},
          {"mi100", {"MI100", 908, 120, 64, 64, 1}, {1.50, 1.23, 8, 11.5, 0}, 0},
          {"h200", {"H200", 900, 132, 32, 227, 8}, {1.98, 4.8, 50, 34, 67}, 67}};
}

/// On one matrix: elements read and written, and operations by their unit.
struct Work {
  double elements = 0;
  double vector = 0;
  double matrix = 0;
};

Work work_of(const DeviceLimits& device, const Problem& problem) {
  const double share = problem.routine == Routine::potrf_batched ? 0.5 : 1;
  const double per_update =
      (problem.routine == Routine::geqrf_batched ? 4 : 2) * (problem.is_complex() ? 4 : 1) * share;
  Work work;
  for (Index done = 0; done < lesser(problem.shape.m, problem.shape.n);) {
    const Index rows = problem.shape.m - done;
    const Index cols = problem.shape.n - done;
    const Pass pass = next_pass(device, problem, rows, cols);
    const auto m = static_cast<double>(rows);
    const auto n = static_cast<double>(cols);
    const auto k = static_cast<double>(lesser(pass.columns, lesser(rows, cols)));
    const double updates = k * (m * n - (m + n) * k / 2 + k * k / 3);
    const double in_panels = lesser(updates, m * k * static_cast<double>(pass.step) / 2);
    work.elements += 2 * m * n * share;
    work.vector += per_update * in_panels;
    work.matrix += per_update * (updates - in_panels);
    done += pass.columns;
  }
  return work;
}

/// M^2 + F^2, in ms^2.
double squared_floor(const Work& work, const Problem& problem, const Rates& rates) {
  constexpr double attainable = 0.9;
  const auto count = static_cast<double>(problem.shape.count);
  const bool cached = static_cast<double>(problem.bytes()) <= rates.cache * 1e6 / 2;
  const double bytes = cached ? 0 : work.elements * static_cast<double>(problem.element_bytes());
  const bool single = problem.precision == Precision::s || problem.precision == Precision::c;
  const double vector = rates.vector * (single ? 2 : 1);
  const double memory = bytes / rates.bandwidth;
  const double arithmetic =
      work.vector / vector + work.matrix / (rates.matrix > 0 ? rates.matrix : vector);
  return std::pow(std::hypot(memory, arithmetic) * count / attainable / 1e9, 2);
}

}  // namespace

Model::Model(std::string_view target, const DeviceLimits& device) : device_(device) {
  for (const Target& known : targets()) {
    if (known.name == target) {
      card_ = known.card;
      here_ = h100;
      here_.matrix = known.matrix_on_h100;
      there_ = known.rates;
    }
  }
  if (card_.device.empty()) {
    throw std::invalid_argument("there are models of a100, mi100 and h200 only");
  }
  const tuning::Card own = tuning::Card::of(device);
  if (own.device.find("H100") == std::string::npos || own.shared_kb != card_.shared_kb ||
      own.cluster != card_.cluster) {
    throw std::invalid_argument(
        "that model needs an H100 with MAGMA_SHARED_MEMORY_KB=" + std::to_string(card_.shared_kb) +
        (card_.cluster == 1 ? " MAGMA_NO_CLUSTERS=1" : " and clusters"));
  }
}

bool Model::covers(Routine routine) {
  return routine == Routine::geqrf_batched || routine == Routine::getrf_batched ||
         routine == Routine::potrf_batched;
}

Problem Model::stand_in(Problem problem) const {
  problem.shape.count = problem.shape.count * device_.multiprocessors / card_.multiprocessors;
  return problem;
}

double Model::predict(const Problem& problem, double ms) const {
  const Work work = work_of(device_, stand_in(problem));
  const double floor_here = squared_floor(work, stand_in(problem), here_);
  const double latency = greater(ms * ms - floor_here, 0.0);
  const double there =
      latency * std::pow(here_.clock / there_.clock, 2) + squared_floor(work, problem, there_);
  return ms * std::sqrt(there / (latency + floor_here));
}

}  // namespace tephra::tuner
