#include "testing/frame/operand.hpp"

#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

namespace tephra::testing {
namespace {

struct Rows {
  Index first;
  Index end;
};

/// Those of column j that lie in that part of A.
Rows rows_in(Uplo part, AnyMatrix A, Index j) {
  if (j >= A.cols) {
    return {0, 0};
  }
  return {part == Uplo::lower ? lesser<Index>(j, A.rows) : 0,
          part == Uplo::upper ? lesser<Index>(j + 1, A.rows) : A.rows};
}

}  // namespace

Operand::Operand(HostBatch initial, Space home, magma_queue_t queue, Parts* parts)
    : initial_(std::move(initial)),
      result_(initial_.type(), initial_.layout()),
      home_(home),
      queue_(queue),
      parts_(parts) {}

Address Operand::data() const {
  return home_ == Space::host ? result_[0].data : device(0);
}

Address Operand::device(Index b) const {
  return Address{on_device().result.as<void>()}.after(layout().offset(b), initial_.type());
}

void Operand::poison_unread() {
  for (Index b = 0; b < layout().count; ++b) {
    const AnyMatrix A = initial_[b];
    for (Index j = 0; j < A.cols; ++j) {
      const auto [first, end] = access.reads ? rows_in(*access.reads, initial(b), j) : Rows{0, 0};
      poison(A.type, A.column(j), first);
      poison(A.type, A.column(j).after(end, A.type), A.rows - end);
    }
  }
}

void Operand::restore(Space space) {
  last_run_ = space;
  if (space == Space::host) {
    result_.copy_from(initial_);
    return;
  }
  // Runs that are timed are many, and are served by a copy on the device.
  Copies& copies = on_device();
  if (layout().guard > 0) {
    upload_to(copies.result);
    return;
  }
  if (!copies.initial) {
    upload_to(copies.initial.emplace(initial_.bytes()));
  }
  copies.result.copy_from(*copies.initial, queue_);
}

void Operand::fetch() {
  if (last_run_ == Space::device) {
    for (const auto [first, bytes] : result_.runs()) {
      on_device().result.download(result_.data() + first, first, bytes, queue_);
    }
  }
}

std::optional<Index> Operand::find_trespass() const {
  const BatchLayout& shape = layout();
  const Index size = size_of(initial_.type());
  const auto changed = [&](Index first, Index end) {
    return std::memcmp(initial_.data() + first * size, result_.data() + first * size,
                       (end - first) * size) != 0;
  };
  if (changed(0, shape.guard)) {
    return 0;
  }
  for (Index b = 0; b < shape.count; ++b) {
    const AnyMatrix A = initial(b);
    bool found = changed(shape.offset(b + 1) - shape.guard, shape.offset(b + 1));
    for (Index j = 0; j < shape.cols && !found; ++j) {
      const Index top = shape.offset(b) + j * shape.ld;
      const auto [first, end] = access.writes ? rows_in(*access.writes, A, j) : Rows{0, 0};
      found = changed(top, top + first) || changed(top + end, top + shape.kept_rows());
    }
    if (found) {
      return b;
    }
  }
  return std::nullopt;
}

std::size_t Operand::fingerprint() const {
  std::size_t sum = 0;
  for (const auto [first, bytes] : result_.runs()) {
    sum = 31 * sum + std::hash<std::string_view>{}(std::string_view(result_.data() + first, bytes));
  }
  return sum;
}

Operand::Copies& Operand::on_device() const {
  if (!copies_) {
    const Index count = layout().count;
    copies_ = std::make_unique<Copies>(DeviceBuffer(initial_.bytes()),
                                       DeviceBuffer(count * Index{sizeof(void*)}), std::nullopt);
    std::vector<Address> addresses(count);
    for (Index b = 0; b < count; ++b) {
      addresses[b] = device(b);
    }
    copies_->pointers.upload(addresses.data(), queue_);
  }
  return *copies_;
}

void Operand::upload_to(const DeviceBuffer& buffer) const {
  for (const auto [first, bytes] : initial_.runs()) {
    buffer.upload(initial_.data() + first, first, bytes, queue_);
  }
}

AnyMatrix Operand::part(AnyMatrix whole, Index b) const {
  return parts_ == nullptr ? whole
                           : whole.sub(0, 0, parts_->of(whole.rows, b), parts_->of(whole.cols, b));
}

}  // namespace tephra::testing
