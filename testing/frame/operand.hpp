// An array that a routine overwrites, with the copies that let it be run again and be checked.
#pragma once

#include <magma_v2.h>

#include <string>
#include <utility>
#include <vector>

#include "control/core/scalar.hpp"
#include "testing/frame/batch_file.hpp"
#include "testing/frame/device_buffer.hpp"
#include "testing/frame/host_batch.hpp"
#include "testing/frame/pick.hpp"

namespace tephra::testing {

/// The C interface's name for T.
template <Scalar T>
using CScalar = decltype(pick<T>(float{}, double{}, magmaFloatComplex{}, magmaDoubleComplex{}));

/// What a trial does to an operand of any type.
class AnyOperand {
 public:
  AnyOperand() = default;
  AnyOperand(const AnyOperand&) = delete;
  AnyOperand& operator=(const AnyOperand&) = delete;
  virtual ~AnyOperand() = default;

  virtual void restore_on_device() = 0;
  virtual void restore_on_host() = 0;

  /// Brings the device's result to the host.
  virtual void fetch() = 0;

  /// Writes the host's result to `stem`, the operand's suffix and ".npy", and returns that path.
  [[nodiscard]] virtual std::string save(const std::string& stem) const = 0;
};

template <Scalar T>
class Operand final : public AnyOperand {
 public:
  Operand(HostBatch<T> initial, Rank rank, std::string suffix, magma_queue_t queue)
      : initial_(std::move(initial)),
        result_(initial_.layout()),
        rank_(rank),
        suffix_(std::move(suffix)),
        queue_(queue),
        device_initial_(initial_.bytes()),
        device_result_(initial_.bytes()),
        pointers_(layout().count * Index{sizeof(T*)}) {
    device_initial_.upload(initial_.data(), queue);
    std::vector<CScalar<T>*> addresses(layout().count);
    for (Index b = 0; b < layout().count; ++b) {
      addresses[b] = device(b);
    }
    pointers_.upload(static_cast<const void*>(addresses.data()), queue);
  }

  [[nodiscard]] const BatchLayout& layout() const { return initial_.layout(); }

  /// The dimensions as the C interface takes them. A HostBatch's always fit.
  [[nodiscard]] magma_int_t rows() const { return static_cast<magma_int_t>(layout().rows); }
  [[nodiscard]] magma_int_t cols() const { return static_cast<magma_int_t>(layout().cols); }
  [[nodiscard]] magma_int_t ld() const { return static_cast<magma_int_t>(layout().ld); }
  [[nodiscard]] magma_int_t count() const { return static_cast<magma_int_t>(layout().count); }

  /// Matrix b on the device, and the device's array of all of them.
  [[nodiscard]] CScalar<T>* device(Index b) const {
    return device_result_.as<CScalar<T>>() + b * layout().stride();
  }
  [[nodiscard]] CScalar<T>** pointers() const { return pointers_.as<CScalar<T>*>(); }

  /// Matrix b on the host: as it was at first, as a run left it, and for the CPU to overwrite.
  [[nodiscard]] HostMatrix<const T> initial(Index b) const { return initial_[b]; }
  [[nodiscard]] HostMatrix<const T> result(Index b) const { return result_[b]; }
  [[nodiscard]] HostMatrix<T> host(Index b) { return result_[b]; }

  void restore_on_device() override { device_result_.copy_from(device_initial_, queue_); }
  void restore_on_host() override { result_ = initial_; }
  void fetch() override { device_result_.download(result_.data(), queue_); }

  [[nodiscard]] std::string save(const std::string& stem) const override {
    std::string path = stem + suffix_ + ".npy";
    save_batch(path, result_, rank_);
    return path;
  }

 private:
  HostBatch<T> initial_;
  HostBatch<T> result_;
  Rank rank_;
  std::string suffix_;
  magma_queue_t queue_;
  DeviceBuffer device_initial_;
  DeviceBuffer device_result_;
  DeviceBuffer pointers_;
};

}  // namespace tephra::testing
