#include "testing/frame/host_batch.hpp"

#include <unistd.h>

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
  if (bytes_each < 0 || layout.stride() > bytes_each / element) {
    refuse(" would take over a quarter of this machine's memory");
  }
  return layout.stride() * layout.count * element;
}

}  // namespace

HostBatch::HostBatch(Type type, BatchLayout layout)
    : type_(type), layout_(layout), bytes_(affordable_bytes(layout, size_of(type)), '\xFF') {}

AnyMatrix HostBatch::operator[](Index b) const {
  return {type_, Address{data()}.after(b * layout_.stride(), type_),
          static_cast<Info>(layout_.rows), static_cast<Info>(layout_.cols),
          static_cast<Info>(layout_.ld)};
}

}  // namespace tephra::testing
