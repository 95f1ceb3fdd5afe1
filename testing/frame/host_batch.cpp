#include "testing/frame/host_batch.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace tephra::testing {
namespace {

Index affordable_bytes(BatchLayout layout, Index element) {
  const auto refuse = [&](const char* reason) {
    throw std::length_error("a batch of " + std::to_string(layout.count) + " matrices of " +
                            std::to_string(layout.rows) + " by " + std::to_string(layout.cols) +
                            reason);
  };
  if (!std::in_range<Info>(greater(greater(layout.ld, layout.cols), layout.count))) {
    refuse(" has a dimension that magma_int_t cannot hold");
  }

  // Each matrix also has a pointer, even if it is empty.
  const Index memory = Index{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  const Index bytes_each = memory / 4 / greater<Index>(layout.count, 1) - Index{sizeof(void*)};
  if (bytes_each < 0 || layout.kept_rows() * layout.cols + layout.guard > bytes_each / element) {
    refuse(" would take over a quarter of this machine's memory");
  }
  return layout.offset(layout.count) * element;
}

}  // namespace

HostBatch::HostBatch(Type type, BatchLayout layout)
    : type_(type),
      layout_(layout),
      bytes_(new char[affordable_bytes(layout, size_of(type)) + skew()]) {
  for (const auto [first, bytes] : runs()) {
    poison(type, {data() + first}, bytes / size_of(type));
  }
}

HostBatch::HostBatch(const HostBatch& source)
    : type_(source.type_), layout_(source.layout_), bytes_(new char[bytes() + skew()]) {
  copy_from(source);
}

AnyMatrix HostBatch::operator[](Index b) const {
  return {type_, Address{data()}.after(layout_.offset(b), type_), static_cast<Info>(layout_.rows),
          static_cast<Info>(layout_.cols), static_cast<Info>(layout_.ld)};
}

std::vector<HostBatch::Run> HostBatch::runs() const {
  if (layout_.kept_rows() == layout_.ld) {
    return {{0, bytes()}};
  }
  const Index size = size_of(type_);
  std::vector<Run> kept;
  for (Index b = 0; b <= layout_.count; ++b) {
    kept.push_back({b * layout_.stride() * size, layout_.guard * size});
    for (Index j = 0; j < layout_.cols && b < layout_.count; ++j) {
      kept.push_back({(layout_.offset(b) + j * layout_.ld) * size, layout_.kept_rows() * size});
    }
  }
  return kept;
}

void HostBatch::copy_from(const HostBatch& source) const {
  for (const auto [first, bytes] : runs()) {
    std::copy_n(source.data() + first, bytes, data() + first);
  }
}

void poison(Type type, Address first, Index count) {
  const Index bytes = count * size_of(type);
  if (is_integer(type)) {
    std::fill_n(static_cast<char*>(first.pointer), bytes, '\xFF');
  } else if (is_single(type)) {
    std::fill_n(static_cast<std::uint32_t*>(first.pointer), bytes / 4, 0xFFBF'FFFF);
  } else {
    std::fill_n(static_cast<std::uint64_t*>(first.pointer), bytes / 8, 0xFFF7'FFFF'FFFF'FFFF);
  }
}

}  // namespace tephra::testing
