// Measures the cells of a table, the quickest first, so that it is of use whenever time runs out.
#pragma once

#include <functional>
#include <vector>

#include "tools/magma_tune/search.hpp"

namespace tephra::tuner {

struct Progress {
  std::size_t measured;
  std::size_t total;   ///< Of the cells that the device has room for.
  std::string latest;  ///< The problem of the last one.
};

/// Measures the cells of `sections` that are not yet, until the setup must stop. They belong to the
/// table in use. `report` is called after each cell.
Progress measure(Setup& setup, const std::vector<tuning::Section*>& sections,
                 const std::function<void(const Progress&)>& report);

}  // namespace tephra::tuner
