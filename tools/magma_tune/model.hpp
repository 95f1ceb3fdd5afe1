// Predicts the time of a batched factorization on a card that is not at hand, from an H100's.
//
// The H100 runs the other card's code within that card's limits, on a batch that gives each
// multiprocessor as many matrices as there. Its time t is split as t^2 = M^2 + F^2 + L^2, where M
// is that of the plan's traffic, F that of its arithmetic, and L the rest, which is latency. They
// are then scaled by the cards' bandwidths, FP64 rates and clocks.
#pragma once

#include <string_view>

#include "tools/magma_tune/routines.hpp"

namespace tephra::tuner {

class Model {
 public:
  struct Rates {
    double clock;      ///< GHz.
    double bandwidth;  ///< TB/s.
    double cache;      ///< MB.
    double vector;     ///< FP64 TFLOP/s. Single precision has twice as many.
    double matrix;     ///< The same on tensor cores, or 0 for code that uses none.
  };

  /// Of "a100", "mi100" or "h200". Throws if `device` cannot stand in for it.
  Model(std::string_view target, const DeviceLimits& device);

  static bool covers(Routine routine);

  [[nodiscard]] const tuning::Card& card() const { return card_; }

  /// What to run here.
  [[nodiscard]] Problem stand_in(Problem problem) const;
  /// The time there, if the stand-in took `ms` by the table in use.
  [[nodiscard]] double predict(const Problem& problem, double ms) const;

 private:
  const DeviceLimits& device_;
  tuning::Card card_;
  Rates here_{};
  Rates there_{};
};

}  // namespace tephra::tuner
