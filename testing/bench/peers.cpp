#include "testing/bench/peers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "testing/frame/number.hpp"

namespace tephra::testing {
namespace {

bool verdict(bool met, const char* bound, double target, const char* what, double value) {
  std::printf("%-44s %6.2f, target %s %g: %s\n", what, value, bound, target,
              met ? "met" : "MISSED");
  return met;
}

/// A peer that cannot do the problem has an empty cell.
double time_in(const std::string& cell) {
  return cell.empty() ? HUGE_VAL : parse_number(cell, 0.0);
}

}  // namespace

std::vector<PeerRow> read_peers(const std::string& path, const std::string& routine, Peers which) {
  std::ifstream file(path);
  std::vector<PeerRow> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream cells(line);
    std::vector<std::string> cell;
    for (std::string text; std::getline(cells, text, ',');) {
      cell.push_back(text);
    }
    if (cell.size() >= 8 && cell[0] == routine && (cell[4] == "1") == (which == Peers::single)) {
      cell.resize(9);
      rows.push_back({cell[1].at(0), parse_number(cell[2], 1), parse_number(cell[3], 1),
                      parse_number(cell[4], 1), std::min(time_in(cell[6]), time_in(cell[7])),
                      time_in(cell[8])});
    }
  }
  if (rows.empty()) {
    throw std::runtime_error(path + " cannot be read or has no rows for " + routine);
  }
  return rows;
}

double geometric_mean(const std::vector<double>& values) {
  double log_sum = 0;
  for (const double value : values) {
    log_sum += std::log(value);
  }
  return std::exp(log_sum / static_cast<double>(values.size()));
}

bool at_least(double target, const char* what, double value) {
  return verdict(value >= target, "at least", target, what, value);
}

bool at_most(double target, const char* what, double value) {
  return verdict(value <= target, "at most", target, what, value);
}

}  // namespace tephra::testing
