#include "tools/magma_tune/search.hpp"

#include <bit>
#include <chrono>
#include <cstdio>
#include <limits>
#include <utility>

#include "tools/magma_tune/knobs.hpp"

namespace tephra::tuner {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// A choice that takes so many times as long as another cannot catch up on a later sample.
constexpr double far_behind = 1.4;
/// One that takes so many times as long is not tried in the next cell, if trials there take
/// `long_ms`.
constexpr double hopeless = 2;
constexpr double long_ms = 0.25;
/// The least difference that the host's clock can tell.
constexpr double noise_ms = 0.0005;

bool is_power_of_two(Shape shape) {
  return std::has_single_bit(static_cast<std::size_t>(shape.m * shape.n));
}

}  // namespace

Search::Search(Setup& setup, tuning::Cell& cell, std::vector<Problem> samples)
    : setup_(setup), cell_(cell), incumbent_(cell.choice), samples_(std::move(samples)) {
  for (const Problem& sample : samples_) {
    workloads_.push_back(Workload::make(setup.bench, setup.run_for(sample)));
  }
}

// The least of several runs, from idle device to idle device. The first may load kernels.
double Search::time(std::size_t sample, double to_beat) {
  using Clock = std::chrono::steady_clock;
  constexpr int most_runs = 6;
  double least = never;
  double result = never;
  for (int runs = 1;; ++runs) {
    workloads_[sample]->restore();
    const Clock::time_point start = Clock::now();
    workloads_[sample]->run();
    least = lesser(least, std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    result = setup_.model ? setup_.model->predict(samples_[sample], least) : least;
    const bool enough =
        runs == 1 ? to_beat > 2 && result > 4 * to_beat
                  : runs == most_runs || runs * least > long_ms / 2 || result > 1.1 * to_beat;
    if (enough) {
      break;
    }
  }
  const std::string trial = samples_[sample].name() + ", " + std::string(cell_.choice.word());
  if (!workloads_[sample]->is_right()) {
    std::fprintf(stderr, "magma-tune: a wrong result from %s\n", trial.c_str());
    ++setup_.wrong_results;
    return never;
  }
  if (setup_.verbose) {
    std::printf(setup_.model ? "%s: %.4f ms, modelled %.4f\n" : "%s: %.4f ms\n", trial.c_str(),
                least, result);
  }
  return result;
}

Search::Result Search::trial(const Choice& choice, const Result* leader) {
  if (setup_.must_stop()) {
    throw Stopped();
  }
  cell_.choice = choice;
  Result result{choice, std::vector<double>(samples_.size(), never)};
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const double to_beat = leader == nullptr ? never : leader->ms[i];
    result.ms[i] = time(i, to_beat);
    if (result.ms[i] > far_behind * to_beat) {
      break;
    }
  }
  return result;
}

// On average, and without losing at powers of two, which are the sizes most used.
bool Search::beats(const Result& a, const Result& b, double margin) const {
  double ratio = 0;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    if (a.ms[i] > b.ms[i] && is_power_of_two(samples_[i].shape)) {
      return false;
    }
    ratio += (a.ms[i] + noise_ms) / b.ms[i] / static_cast<double>(samples_.size());
  }
  return ratio < 1 - margin;
}

Search::Result Search::best(double margin, Handicaps& handicaps) {
  const DeviceLimits& device = setup_.bench.queue().limits();
  const Problem problem = setup_.run_for(samples_.front());
  Result first = trial(incumbent_);
  Result leader = first;
  const auto challenge = [&](const Choice& choice) {
    Result result = trial(choice, &leader);
    const double ms = result.ms.front();
    if (beats(result, leader, leader.choice == incumbent_ ? margin : margin / 2)) {
      leader = std::move(result);
    }
    return ms;
  };

  // QR's only knob has whole choices, and among them every step that the rules might take.
  const bool whole = problem.routine == Routine::geqrf_batched;
  if (!incumbent_.empty() && !whole) {
    challenge(Choice());
  }
  const bool prunes = leader.ms.front() > long_ms;
  for (std::size_t k = 0; k < knobs_of(device, problem, leader.choice).size(); ++k) {
    const Choice base = leader.choice;
    const Knob knob = knobs_of(device, problem, base)[k];
    Handicaps times;
    for (const Choice& setting : knob) {
      const std::string word(setting.word());
      if (!prunes || handicaps[word] < hopeless) {
        times[word] = challenge(whole ? setting : base.with(setting));
      }
    }
    for (const auto& [word, ms] : times) {
      handicaps[word] = ms / leader.ms.front();
    }
  }

  // The incumbent went first, perhaps on a cold device.
  if (leader.choice != incumbent_) {
    const Result again = trial(incumbent_);
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      first.ms[i] = lesser(first.ms[i], again.ms[i]);
    }
  }
  return beats(leader, first, margin) ? leader : first;
}

}  // namespace tephra::tuner
