#include "testing/frame/operand.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace tephra::testing {

Operand::Operand(HostBatch initial, Space home, magma_queue_t queue, Parts* parts)
    : initial_(std::move(initial)),
      result_(initial_.type(), initial_.layout()),
      home_(home),
      queue_(queue),
      parts_(parts) {}

Address Operand::data() const {
  return home_ == Space::host ? Address{result_.data()} : device(0);
}

Address Operand::device(Index b) const {
  return Address{on_device().result.as<void>()}.after(b * stride(), initial_.type());
}

void Operand::restore(Space space) {
  last_run_ = space;
  if (space == Space::host) {
    std::copy_n(initial_.data(), initial_.bytes(), result_.data());
  } else {
    on_device().result.copy_from(on_device().initial, queue_);
  }
}

void Operand::fetch() {
  if (last_run_ == Space::device) {
    on_device().result.download(result_.data(), queue_);
  }
}

bool Operand::overran(Index b) const {
  const AnyMatrix before = initial(b);
  const AnyMatrix after = result(b);
  const auto byte = [](AnyMatrix A, Index i, Index j) {
    return static_cast<const char*>(A.sub(i, j, 0, 0).data.pointer);
  };
  for (Index j = 0; j < layout().cols; ++j) {
    const Index first = j < before.cols ? before.rows : 0;
    if (!std::equal(byte(before, first, j), byte(before, 0, j + 1), byte(after, first, j))) {
      return true;
    }
  }
  return false;
}

const Operand::Copies& Operand::on_device() const {
  if (!copies_) {
    const Index count = layout().count;
    copies_ =
        std::make_unique<Copies>(DeviceBuffer(initial_.bytes()), DeviceBuffer(initial_.bytes()),
                                 DeviceBuffer(count * Index{sizeof(void*)}));
    copies_->initial.upload(initial_.data(), queue_);
    std::vector<Address> addresses(count);
    for (Index b = 0; b < count; ++b) {
      addresses[b] = device(b);
    }
    copies_->pointers.upload(addresses.data(), queue_);
  }
  return *copies_;
}

AnyMatrix Operand::part(AnyMatrix whole, Index b) const {
  return parts_ == nullptr ? whole
                           : whole.sub(0, 0, parts_->of(whole.rows, b), parts_->of(whole.cols, b));
}

}  // namespace tephra::testing
