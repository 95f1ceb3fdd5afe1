#include "sparse/api/boundary.hpp"

#include <cstdio>

#include "control/io/file.hpp"
#include "sparse/core/outcome.hpp"

namespace tephra::sparse::api {

Status report_failure(const char* routine) {
  try {
    throw;
  } catch (const Failure& failure) {
    return static_cast<Status>(failure.outcome);
  } catch (const io::FileError& error) {
    std::fprintf(stderr, "%s: %s\n", routine, error.what());
    return MAGMA_ERR_FILESYSTEM;
  } catch (...) {
    return tephra::api::report_failure(routine, true);
  }
}

}  // namespace tephra::sparse::api
