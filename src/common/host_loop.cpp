#include "src/common/host_loop.hpp"

#include <exception>

#include "control/vendor/lapack.hpp"

namespace tephra {

void for_each_on_host(Index count, const std::function<void(Index)>& body) {
  if (count == 1) {
    body(0);
    return;
  }
  const lapack::SingleThreaded one_thread_each;
  std::exception_ptr failure;
#pragma omp parallel for schedule(guided)
  for (Index b = 0; b < count; ++b) {
    try {
      body(b);
    } catch (...) {
#pragma omp critical(tephra_failure)
      failure = std::current_exception();
    }
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace tephra
