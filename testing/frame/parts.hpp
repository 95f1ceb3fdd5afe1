// Makes a variable-size batch of a fixed-size one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "testing/frame/device_buffer.hpp"

namespace tephra::testing {

/// A leading part of each matrix, of like proportions and uniform in size. Matrix b of every
/// operand keeps the same share of each dimension, so the parts conform as the wholes do.
class Parts {
 public:
  /// With a seed, some matrices are empty and some whole. Without, the parts never change.
  Parts(Index count, std::optional<std::uint64_t> seed);

  /// What matrix b keeps of a dimension.
  [[nodiscard]] Info of(Info extent, Index b) const;

  /// Device arrays with an entry for each matrix, and the spare one of MAGMA's interface: of what
  /// each keeps of a dimension, and of one value for all. The first call makes them.
  Info* sizes(Info extent);
  Info* all(Info value);

 private:
  Info* array(Info value, bool whole);

  std::vector<double> shares_;
  std::map<Index, DeviceBuffer> arrays_;
};

}  // namespace tephra::testing
