#include "lapack/interpose.hpp"

#include <dlfcn.h>

#include <cstdio>

#include "src/common/environment.hpp"

namespace tephra::interpose {
namespace {

constinit std::atomic<const Symbol*> latest = nullptr;

__attribute__((destructor)) void report() {
  if (positive_setting("MAGMA_LAPACK_REPORT", 0) == 0) {
    return;
  }
  for (const Symbol* symbol = latest; symbol != nullptr; symbol = symbol->earlier) {
    std::fprintf(stderr, "libmagma_lapack: %s took %ld calls and passed on %ld\n", symbol->name,
                 symbol->taken.load(), symbol->passed.load());
  }
}

}  // namespace

// There always is a next one, since the device library brings a LAPACK of its own.
Symbol::Symbol(const char* symbol)
    : name(symbol), next(reinterpret_cast<void (*)()>(dlsym(RTLD_NEXT, symbol))), earlier(latest) {
  while (!latest.compare_exchange_weak(earlier, this)) {
  }
}

}  // namespace tephra::interpose
