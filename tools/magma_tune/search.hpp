// Finds the fastest choice for one cell of a table.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/magma_tune/model.hpp"
#include "tools/magma_tune/workload.hpp"

namespace tephra::tuner {

/// What all searches of a run share.
struct Setup {
  Bench& bench;
  std::optional<Model> model;
  bool verbose;                     ///< Whether to print each time.
  std::function<bool()> must_stop;  ///< Asked before each trial.
  int wrong_results = 0;

  /// What is run for `problem`.
  [[nodiscard]] Problem run_for(const Problem& problem) const {
    return model ? model->stand_in(problem) : problem;
  }
};

/// Thrown when it must stop. The cell is then as it was.
struct Stopped {};

/// For each setting that was tried in a cell, its time over the best of its knob.
using Handicaps = std::map<std::string, double>;

/// Trials of choices on the samples of a cell, which belongs to the table in use.
class Search {
 public:
  struct Result {
    Choice choice;
    std::vector<double> ms;  ///< For each sample. Infinite if it was wrong, or not worth timing.
  };

  Search(Setup& setup, tuning::Cell& cell, std::vector<Problem> samples);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { cell_.choice = incumbent_; }

  /// Turns one knob after another, from the cell's choice. Another must be faster by `margin` to
  /// replace it. Where trials take long, it passes over the settings that `handicaps` shows to be
  /// hopeless, and it records the others there.
  Result best(double margin, Handicaps& handicaps);

  /// Times and checks `choice`. It gives up early on one that is far behind the `leader`.
  Result trial(const Choice& choice, const Result* leader = nullptr);

 private:
  double time(std::size_t sample, double to_beat);
  [[nodiscard]] bool beats(const Result& a, const Result& b, double margin) const;

  Setup& setup_;
  tuning::Cell& cell_;
  Choice incumbent_;
  std::vector<Problem> samples_;
  std::vector<std::unique_ptr<Workload>> workloads_;
};

}  // namespace tephra::tuner
