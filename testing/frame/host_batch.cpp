#include "testing/frame/host_batch.hpp"

#include <magma_types.h>
#include <unistd.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace tephra::testing {

Index affordable_elements(BatchLayout layout, std::size_t element_bytes) {
  const auto refuse = [&](const char* reason) {
    throw std::length_error("a batch of " + std::to_string(layout.count) + " matrices of " +
                            std::to_string(layout.rows) + " by " + std::to_string(layout.cols) +
                            reason);
  };
  if (!std::in_range<magma_int_t>(greater(greater(layout.ld, layout.cols), layout.count))) {
    refuse(" has a dimension that magma_int_t cannot hold");
  }

  // Each matrix also has a pointer, even if it is empty.
  const auto element = static_cast<Index>(element_bytes);
  const Index memory = Index{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  const Index bytes_each = memory / 4 / greater<Index>(layout.count, 1) - Index{sizeof(void*)};
  if (bytes_each < 0 || layout.stride() > bytes_each / element) {
    refuse(" would take over a quarter of this machine's memory");
  }
  return layout.stride() * layout.count;
}

}  // namespace tephra::testing
