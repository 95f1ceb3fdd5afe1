// Random batches that stay on the device, for timing many shapes in little time.
#pragma once

#include <magma_v2.h>

#include <optional>
#include <vector>

#include "testing/frame/device_buffer.hpp"
#include "testing/frame/host_batch.hpp"
#include "testing/frame/matrices.hpp"

namespace tephra::testing {

constexpr Type complex_of(Type type) {
  return is_single(type) ? Type::c : Type::z;
}

/// Device memory that is seldom allocated anew, and forgets what it held when it is.
class Room {
 public:
  void reserve(Index bytes);

  [[nodiscard]] Address address() const { return {as<void>()}; }
  template <class T>
  [[nodiscard]] T* as() const {
    return buffer_ ? buffer_->as<T>() : nullptr;
  }

 private:
  std::optional<DeviceBuffer> buffer_;
  Index bytes_ = 0;
};

/// Matrices uniform in (-1, 1), one after another, and the array of pointers to them.
class RandomBatch {
 public:
  /// If `definite`, they are square, with a diagonal that makes either triangle so.
  RandomBatch(Type element, magma_queue_t queue, bool definite = false);

  void reshape(BatchLayout layout);
  /// Packed square matrices of these orders.
  void mix(const std::vector<Info>& orders);

  /// Brings back the input, and waits.
  void restore() const;

  /// Where the orders vary, the largest.
  [[nodiscard]] const BatchLayout& layout() const { return layout_; }
  [[nodiscard]] const std::vector<Info>& orders() const { return orders_; }

  // On the device.
  [[nodiscard]] Address matrix(Index b) const { return matrices_.address().after(start(b), type); }
  [[nodiscard]] Addresses pointers() const { return {pointers_.as<void>()}; }
  [[nodiscard]] Info* device_orders() const { return device_orders_.as<Info>(); }

  /// Matrix b as restore() leaves it, and as it is now.
  [[nodiscard]] OwnedMatrix initial(Index b) const { return download(input_, b); }
  [[nodiscard]] OwnedMatrix result(Index b) const { return download(matrices_, b); }

  const Type type;

 private:
  [[nodiscard]] Index start(Index b) const;
  void draw();
  void make_definite(Index first, Index count, Index n, Index ld) const;
  void copy(Address from, Address to, Index elements) const;
  [[nodiscard]] OwnedMatrix download(const Room& from, Index b) const;

  magma_queue_t queue_;
  bool definite_;
  DeviceBuffer numbers_;
  Room input_;
  Room matrices_;
  Room pointers_;
  Room device_orders_;
  BatchLayout layout_{};
  std::vector<Info> orders_;  ///< Empty unless they vary, as is the next.
  std::vector<Index> starts_;
};

}  // namespace tephra::testing
