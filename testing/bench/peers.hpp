// The peers' times, and the verdict on ours.
#pragma once

#include <magma_v2.h>

#include <string>
#include <vector>

namespace tephra::testing {

struct PeerRow {
  char precision;
  magma_int_t m;
  magma_int_t n;
  magma_int_t count;
  double peer_ms;   ///< The better of the two.
  double floor_ms;  ///< Infinite if the file gives none.
};

enum class Peers : char { batched, single };

/// Those rows for `routine` of a CSV file whose columns begin: routine, precision, m, n,
/// batch, vendor, vendor_ms, magma_ms, floor_ms. Throws if there are none.
std::vector<PeerRow> read_peers(const std::string& path, const std::string& routine,
                                Peers which = Peers::batched);

double geometric_mean(const std::vector<double>& values);

/// Each prints a figure beside its target, and returns whether that is met.
bool at_least(double target, const char* what, double value);
bool at_most(double target, const char* what, double value);

}  // namespace tephra::testing
