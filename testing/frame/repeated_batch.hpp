// Batches of any size that cost the host nothing, and the batched routines' calls on them.
#pragma once

#include <magma_v2.h>

#include <array>
#include <span>
#include <vector>

#include "control/core/scalar.hpp"
#include "testing/frame/device_buffer.hpp"

namespace tephra::testing {

/// Matrices of order n in single precision, which repeat after `period` of them. A is symmetric and
/// diagonally dominant, and its eigenvalues are far apart. X starts as A.
class RepeatedBatch {
 public:
  static constexpr Info period = 7;

  struct Size {
    Info n;
    Info count;
  };

  /// Batches that fill an H100, as in the benchmarks.
  static constexpr std::array<Size, 4> usual_sizes{
      {{8, 400'000}, {32, 40'000}, {128, 2500}, {512, 250}}};

  struct Call {
    const char* name;
    bool iterates;  ///< And so takes far longer than a factorization.
    int (*run)(const RepeatedBatch& batch, Info count);  ///< On the first `count` matrices.
  };

  /// One for each family of batched kernels.
  static std::span<const Call> calls();

  /// Has `periods` times `period` matrices. Throws std::length_error if the device has no room.
  RepeatedBatch(magma_queue_t queue, Info n, Index periods);

  [[nodiscard]] Info count() const { return static_cast<Info>(periods_ * period); }

  void restore() const;

  /// The first period of A, and then that of X.
  [[nodiscard]] std::vector<float> first_period() const;

  /// About the most that an element of A or X differs from that of the first period. It leaves all
  /// others destroyed.
  [[nodiscard]] float spread() const;

 private:
  /// `length` elements for each matrix, and the pointers to them.
  template <class T>
  struct Arrays {
    Arrays(magma_queue_t queue, Info length, Info count);

    [[nodiscard]] T* data() const { return elements.as<T>(); }
    [[nodiscard]] T** pointers() const { return addresses.as<T*>(); }

    DeviceBuffer elements;
    DeviceBuffer addresses;
  };

  magma_queue_t queue_;
  Info n_;
  Index periods_;
  std::vector<float> input_;
  Arrays<float> A_;
  Arrays<float> X_;
  Arrays<float> vectors_;
  Arrays<Info> pivots_;
  DeviceBuffer info_;
};

}  // namespace tephra::testing
