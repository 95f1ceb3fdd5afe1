// The command line.
#pragma once

#include <string>
#include <vector>

#include "control/tuning/table.hpp"

namespace tephra::tuner {

inline constexpr const char* usage = R"(usage: magma-tune [options] FILE
       magma-tune [options] --check N [FILE]

Times the variants of the routines on the current GPU, and writes the fastest
to FILE, for MAGMA_TUNING_FILE. If FILE exists, it resumes from there.

  --budget SECONDS   stop after so long (default 300)
  --only NAMES       these routines or sections, as in getrf,dgeqrf_batched
  --check N          measure no table, but compare that of FILE, or else the
                     library's, with the best variant on N random shapes
  --seed N           of those shapes (default 1)
  --model CARD       on an H100, predict the times of an a100, mi100 or h200
  --verbose          print every time
)";

struct Options {
  std::string file;
  double budget = 300;
  std::vector<std::string> only;
  int check = 0;
  int seed = 1;
  std::string model;
  bool verbose = false;
  bool help = false;

  /// Throws std::invalid_argument.
  explicit Options(const std::vector<std::string>& words);

  [[nodiscard]] bool wants(tuning::Routine routine, Precision precision) const;
};

}  // namespace tephra::tuner
