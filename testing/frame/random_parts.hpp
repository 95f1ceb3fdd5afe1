// Makes a variable-size batch of a fixed-size one.
#pragma once

#include <cmath>
#include <vector>

#include "testing/frame/device_buffer.hpp"
#include "testing/frame/host_batch.hpp"
#include "testing/frame/random.hpp"

namespace tephra::testing {

/// A leading part of each matrix, of like proportions and uniform in size.
class RandomParts {
 public:
  explicit RandomParts(const BatchLayout& layout)
      : count_(layout.count),
        sizes_(3 * count_, static_cast<Info>(layout.ld)),
        device_(3 * count_ * Index{sizeof(Info)}) {
    Random random(1);
    for (Index b = 0; b < count_; ++b) {
      const double share = random.uniform();
      sizes_[b] = static_cast<Info>(std::ceil(share * static_cast<double>(layout.rows)));
      sizes_[count_ + b] = static_cast<Info>(std::ceil(share * static_cast<double>(layout.cols)));
    }
    device_.upload(sizes_.data(), nullptr);
  }

  /// The device's arrays of sizes.
  [[nodiscard]] Info* rows() const { return device_.as<Info>(); }
  [[nodiscard]] Info* cols() const { return rows() + count_; }
  [[nodiscard]] Info* lds() const { return cols() + count_; }

  /// The part of matrix b.
  template <class View>
  [[nodiscard]] View of(View matrix, Index b) const {
    return matrix.sub(0, 0, sizes_[b], sizes_[count_ + b]);
  }

  /// Of `cost(rows, cols)` over the parts.
  template <class Cost>
  [[nodiscard]] double mean(Cost cost) const {
    double sum = 0;
    for (Index b = 0; b < count_; ++b) {
      sum += cost(sizes_[b], sizes_[count_ + b]) / static_cast<double>(count_);
    }
    return sum;
  }

 private:
  Index count_;
  std::vector<Info> sizes_;
  DeviceBuffer device_;
};

}  // namespace tephra::testing
