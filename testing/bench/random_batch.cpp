#include "testing/bench/random_batch.hpp"

#include <algorithm>
#include <cmath>

#include "control/core/error.hpp"
#include "testing/frame/family.hpp"
#include "testing/frame/generate.hpp"

namespace tephra::testing {
namespace {

/// The numbers repeat with a prime period, which no two columns of a matrix can lie apart.
constexpr Info period = 4'194'301;

}  // namespace

void Room::reserve(Index bytes) {
  if (bytes > bytes_) {
    buffer_.reset();
    bytes_ = 0;
    buffer_.emplace(bytes + bytes / 8);
    bytes_ = bytes + bytes / 8;
  }
}

RandomBatch::RandomBatch(Type element, magma_queue_t queue, bool definite)
    : type(element), queue_(queue), definite_(definite), numbers_(period * size_of(type)) {
  const OwnedMatrix numbers(type, period, 1);
  TYPED(generate<T>(numbers, MatrixKind::rands, 1));
  numbers_.upload(numbers.data.pointer, queue);
}

void RandomBatch::reshape(BatchLayout layout) {
  layout_ = layout;
  orders_.clear();
  starts_.clear();
  draw();
  MAGMA(set_pointer)
  [type](pointers(), matrix(0), layout.ld, 0, 0, layout.stride(), layout.count, queue_);
  make_definite(0, layout.count, layout.rows, layout.ld);
  copy(matrices_.address(), input_.address(), start(layout.count));
}

void RandomBatch::mix(const std::vector<Info>& orders) {
  const Info largest = std::ranges::max(orders);
  const Info count = narrow<Info>(std::ssize(orders));
  layout_ = {largest, largest, largest, count};
  orders_ = orders;
  starts_ = {0};
  for (const Index n : orders) {
    starts_.push_back(starts_.back() + n * n);
  }
  draw();

  std::vector<void*> addresses(count);
  for (Index b = 0; b < count; ++b) {
    addresses[b] = matrix(b).pointer;
  }
  device_orders_.reserve(count * Index{sizeof(Info)});
  magma_setvector(count, sizeof(Info), orders.data(), 1, device_orders(), 1, queue_);
  magma_setvector(count, sizeof(void*), static_cast<const void*>(addresses.data()), 1,
                  pointers_.as<void>(), 1, queue_);
  for (Index b = 0; b < count; ++b) {
    make_definite(b, 1, orders[b], orders[b]);
  }
  copy(matrices_.address(), input_.address(), start(count));
}

void RandomBatch::restore() const {
  copy(input_.address(), matrices_.address(), start(layout_.count));
}

Index RandomBatch::start(Index b) const {
  return starts_.empty() ? b * layout_.stride() : starts_[b];
}

void RandomBatch::draw() {
  const Index elements = start(layout_.count);
  input_.reserve(elements * size_of(type));
  matrices_.reserve(elements * size_of(type));
  pointers_.reserve(layout_.count * Index{sizeof(void*)});
  for (const auto [first, size] : Blocks{elements, period}) {
    magma_copyvector_async(narrow<Info>(size), narrow<Info>(size_of(type)), numbers_.as<void>(), 1,
                           matrices_.address().after(first, type), 1, queue_);
  }
}

void RandomBatch::make_definite(Index first, Index count, Index n, Index ld) const {
  if (definite_) {
    // With a leading dimension of ld + 1, the diagonal is the first row.
    const Value weight = 1 + 2 * std::sqrt(n);
    const Addresses matrices{static_cast<void*>(pointers_.as<void*>() + first)};
    MAGMABLAS(laset_batched)
    [type](Uplo::full, 1, n, weight, weight, matrices, ld + 1, count, queue_);
  }
}

void RandomBatch::copy(Address from, Address to, Index elements) const {
  magma_copyvector(narrow<Info>(elements), narrow<Info>(size_of(type)), from, 1, to, 1, queue_);
}

OwnedMatrix RandomBatch::download(const Room& from, Index b) const {
  const auto size = [&](Index fixed) { return orders_.empty() ? narrow<Info>(fixed) : orders_[b]; };
  OwnedMatrix A(type, size(layout_.rows), size(layout_.cols));
  magma_getmatrix(A.rows, A.cols, narrow<Info>(size_of(type)), from.address().after(start(b), type),
                  size(layout_.ld), A.data, A.ld, queue_);
  return A;
}

}  // namespace tephra::testing
