// Running out of workspace on demand.
#pragma once

#include <cstddef>

#include "control/runtime/workspace.hpp"

namespace tephra::test {

/// Requests for more than `bytes` fail until the end of the scope.
class ScratchLimit {
 public:
  explicit ScratchLimit(std::size_t bytes) : previous_(Scratch::set_limit(bytes)) {}
  ScratchLimit(const ScratchLimit&) = delete;
  ScratchLimit& operator=(const ScratchLimit&) = delete;
  ~ScratchLimit() { Scratch::set_limit(previous_); }

 private:
  std::size_t previous_;
};

}  // namespace tephra::test
