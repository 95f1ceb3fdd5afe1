// What the benchmarks of batched geqrf, getrf and potrf share: the command line, the peers' shapes,
// the batch of mixed orders, and the table of figures.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "testing/bench/factorizations.hpp"
#include "testing/bench/peers.hpp"
#include "testing/bench/sheet.hpp"

namespace tephra::testing {

struct Figure {
  std::string name;
  double value;  ///< NaN if it was not measured.
};

using Figures = std::vector<Figure>;

class Comparison {
 public:
  /// All of a program. `bench` returns whether its targets are met.
  static int main(Routine routine, int argc, char** argv,
                  const std::function<bool(Comparison&)>& bench);

  [[nodiscard]] const Library& library() const { return library_; }

  /// That many matrices, or a few if the program is only being exercised.
  [[nodiscard]] Index count(Index wanted) const { return settings_.small ? 3 : wanted; }

  /// Records "speed-up" and "over floor" for each of the peers' shapes, and the figures of `more`,
  /// which gets the factored batch and its time.
  void time_shapes(Type type, const std::function<Figures(const Factorizations&, double ms)>& more);

  /// Records the flop rate on 10,000 orders uniform in 1 to 128, over that on order 96, in d and s.
  void time_mixed_orders();

  /// Prints a row, and writes it to the CSV file.
  void record(Type type, BatchLayout shape, const Figures& figures);

  /// Every value that has been recorded under this name.
  [[nodiscard]] const std::vector<double>& operator[](const std::string& name) const {
    return recorded_.at(name);
  }

  /// Judges the speed-ups, and the mixed orders.
  [[nodiscard]] bool meets(double mean_target, double least_target) const;

 private:
  struct Settings {
    std::string peers;
    std::string csv;
    bool vendor = false;
    bool small = false;
  };

  Comparison(Routine routine, const Settings& settings);
  void time_mixed_orders(Type type);
  [[nodiscard]] double vendor_ms(const Factorizations& work) const;

  Routine routine_;
  Settings settings_;
  std::vector<PeerRow> rows_;
  Sheet sheet_;
  Library library_{0};
  std::string header_;
  std::map<std::string, std::vector<double>> recorded_;
};

}  // namespace tephra::testing
