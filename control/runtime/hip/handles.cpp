// The library links neither hipBLAS nor hipSPARSE. It has no handles to give, and leaves a borrowed
// one as it is.
#include "control/runtime/cuda/handles.hpp"

namespace tephra::cuda {

// NOLINTBEGIN(readability-convert-member-functions-to-static): CUDA's have state.
Handle Handles::acquire(Library /*library*/, hipStream_t /*stream*/) {
  return nullptr;
}

void Handles::release(Library /*library*/, const ReleasedHandle& /*spare*/) {}
// NOLINTEND(readability-convert-member-functions-to-static)

void Handles::bind(Library /*library*/, Handle /*handle*/, hipStream_t /*stream*/) {}

}  // namespace tephra::cuda
