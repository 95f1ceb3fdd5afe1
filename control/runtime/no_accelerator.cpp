// Takes the place of the CUDA back end in a build without the toolkit.
#include "control/core/error.hpp"
#include "control/runtime/backend.hpp"

namespace tephra {

std::unique_ptr<Backend> make_accelerator() {
  throw Error(ErrorCode::not_supported, "the library was built without CUDA");
}

}  // namespace tephra
