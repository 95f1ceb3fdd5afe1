// The edge of libmagma_sparse's C interface, where exceptions become codes and messages.
#pragma once

#include "src/api/arguments.hpp"
#include "src/api/on_queue.hpp"

namespace tephra::sparse::api {

using tephra::api::ignore;
using tephra::api::OnQueue;
using tephra::api::require;
using tephra::api::Status;

/// Gives the code of the exception in flight. It prints the cause too, unless that is numerical or
/// a lack of memory.
Status report_failure(const char* routine);

template <class Body>
Status status_of(const char* routine, Body body) {
  tephra::api::trace(routine);
  try {
    return body();
  } catch (...) {
    return report_failure(routine);
  }
}

}  // namespace tephra::sparse::api
