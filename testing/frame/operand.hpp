// An array that a routine may overwrite, with the copies that let it be run again and be checked.
#pragma once

#include <magma_v2.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "control/core/options.hpp"
#include "testing/frame/batch_file.hpp"
#include "testing/frame/device_buffer.hpp"
#include "testing/frame/host_batch.hpp"
#include "testing/frame/parts.hpp"
#include "testing/frame/pick.hpp"

namespace tephra::testing {

/// The C interface's name for T.
template <Scalar T>
using CScalar = decltype(pick<T>(float{}, double{}, magmaFloatComplex{}, magmaDoubleComplex{}));

/// The parts of each matrix that a routine may read and may write, if any.
struct Access {
  std::optional<Uplo> reads = Uplo::full;
  std::optional<Uplo> writes = Uplo::full;
};

/// The device gets its copies when they are first asked for. Until then, initial() may be changed.
class Operand {
 public:
  /// `home` is where the routine under test takes it. `parts` is null unless the sizes vary.
  Operand(HostBatch initial, Space home, magma_queue_t queue, Parts* parts = nullptr);

  [[nodiscard]] Space home() const { return home_; }

  /// Where the sizes vary, these are the largest.
  [[nodiscard]] Info rows() const { return static_cast<Info>(layout().rows); }
  [[nodiscard]] Info cols() const { return static_cast<Info>(layout().cols); }
  [[nodiscard]] Info ld() const { return static_cast<Info>(layout().ld); }
  [[nodiscard]] Index stride() const { return layout().stride(); }
  [[nodiscard]] const BatchLayout& layout() const { return initial_.layout(); }

  /// The first matrix at its home.
  [[nodiscard]] Address data() const;

  /// On the device: matrix b, the array of all of them, and that of their leading dimensions.
  [[nodiscard]] Address device(Index b) const;
  [[nodiscard]] Addresses pointers() const { return {on_device().pointers.as<void>()}; }
  [[nodiscard]] Info* lds() const { return parts_->all(ld()); }

  /// Matrix b on the host, or its part: as it is before each run, and as the last run left it.
  [[nodiscard]] AnyMatrix initial(Index b) const { return part(initial_[b], b); }
  [[nodiscard]] AnyMatrix result(Index b) const { return part(result_[b], b); }

  /// All of initial(). A copy of it outlives changes.
  [[nodiscard]] const HostBatch& batch() const { return initial_; }

  /// Puts NaN in what the routine must not read of initial().
  void poison_unread();

  /// Makes ready for a run in that space, and brings its result to the host afterward.
  void restore(Space space);
  void fetch();

  /// The first matrix in or beside which the result has a change that `access` does not allow.
  [[nodiscard]] std::optional<Index> find_trespass() const;

  /// A hash of the result.
  [[nodiscard]] std::size_t fingerprint() const;

  void save(const std::string& path, Rank rank) const { save_batch(path, result_, rank); }

  mutable Access access;  ///< Like initial(), it is for the problem to set.

 private:
  struct Copies {
    DeviceBuffer result;
    DeviceBuffer pointers;
    std::optional<DeviceBuffer> initial;
  };

  [[nodiscard]] Copies& on_device() const;
  void upload_to(const DeviceBuffer& buffer) const;
  [[nodiscard]] AnyMatrix part(AnyMatrix whole, Index b) const;

  HostBatch initial_;
  HostBatch result_;
  Space home_;
  Space last_run_ = Space::host;
  magma_queue_t queue_;
  Parts* parts_;
  mutable std::unique_ptr<Copies> copies_;
};

/// These limit the routine's access to an operand, and return it.
// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): temporaries are refused below.
inline const Operand& read_only(const Operand& A, Uplo part = Uplo::full) {
  A.access = {part, std::nullopt};
  return A;
}

inline const Operand& within(Uplo part, const Operand& A) {
  A.access = {part, part};
  return A;
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

void read_only(const Operand&& A, Uplo part = Uplo::full) = delete;
void within(Uplo part, const Operand&& A) = delete;

/// An Operand of integers, with addresses of that type.
struct Integers {
  const Operand& operand;

  [[nodiscard]] Info* data() const { return cast(operand.data()); }
  [[nodiscard]] Info* device(Index b) const { return cast(operand.device(b)); }
  [[nodiscard]] Info** pointers() const { return static_cast<Info**>(operand.pointers().pointer); }
  [[nodiscard]] Info* initial(Index b) const { return cast(operand.initial(b).data); }
  [[nodiscard]] Info* result(Index b) const { return cast(operand.result(b).data); }

 private:
  static Info* cast(Address address) { return static_cast<Info*>(address.pointer); }
};

}  // namespace tephra::testing
