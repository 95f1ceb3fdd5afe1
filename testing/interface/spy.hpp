// A library to preload, which counts what Tephra's libraries allocate and can refuse it to them.
#pragma once

#include <dlfcn.h>

#include "control/core/config.hpp"

/// The definition of `function` that ours hides.
#define TEPHRA_NEXT(function)                                                             \
  [] {                                                                                    \
    static auto* const next =                                                             \
        reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, TEPHRA_NAME(function))); \
    return next;                                                                          \
  }()
#define TEPHRA_NAME(function) #function

namespace tephra::spy {

/// One call of an allocator. Those from elsewhere than Tephra are neither refused nor counted.
class Request {
 public:
  Request(const char* allocator, const void* caller);

  [[nodiscard]] bool refused() const { return refused_; }
  /// Null is nothing.
  void grant(void* resource) const;

 private:
  const char* allocator_;
  bool ours_;
  bool refused_;
};

void forget(void* resource);

}  // namespace tephra::spy
