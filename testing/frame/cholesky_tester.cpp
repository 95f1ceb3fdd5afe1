#include "testing/frame/cholesky_tester.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#if defined(MAGMA_HAVE_CUDA)
#include <cusolverDn.h>
#endif

namespace tephra::testing {

int run_cholesky_tester(int argc, const char* const* argv, const Subject& subject,
                        void (*test)(Trial&)) {
  std::vector<const char*> flags(argv, argv + argc);
  if (std::ranges::find(flags, std::string_view("--input")) == flags.end()) {
    flags.insert(flags.begin() + 1, {"--matrix", "poev_geo"});
  }
  return run_tester(static_cast<int>(flags.size()), flags.data(), subject, test);
}

void require_square(const BatchLayout& layout) {
  if (layout.rows != layout.cols) {
    throw std::invalid_argument("the matrices must be square");
  }
}

namespace vendor {

#if defined(MAGMA_HAVE_CUDA)

template <Scalar T>
std::vector<Routine> posv(Uplo uplo, const Operand<T>& A, const Operand<T>* B,
                          magma_queue_t queue) {
  if (A.rows() == 0 || A.count() == 0 || (B != nullptr && B->cols() != 1)) {
    return {};
  }
  const auto require = [](cusolverStatus_t status) {
    if (status != CUSOLVER_STATUS_SUCCESS) {
      throw std::runtime_error("cuSOLVER failed with status " + std::to_string(status));
    }
  };
  cusolverDnHandle_t handle = nullptr;
  require(cusolverDnCreate(&handle));
  const std::shared_ptr<cusolverDnContext> solver(handle, cusolverDnDestroy);
  require(cusolverDnSetStream(handle, magma_queue_get_cuda_stream(queue)));

  const std::shared_ptr<DeviceBuffer> info =
      std::make_shared<DeviceBuffer>(A.count() * Index{sizeof(int)});
  const auto fill = uplo == Uplo::lower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
  const auto factor = pick<T>(cusolverDnSpotrfBatched, cusolverDnDpotrfBatched,
                              cusolverDnCpotrfBatched, cusolverDnZpotrfBatched);
  const auto solve = pick<T>(cusolverDnSpotrsBatched, cusolverDnDpotrsBatched,
                             cusolverDnCpotrsBatched, cusolverDnZpotrsBatched);
  const auto enqueue = [=, &A] {
    require(factor(solver.get(), fill, A.rows(), A.pointers(), A.ld(), info->as<int>(), A.count()));
    if (B != nullptr) {
      require(solve(solver.get(), fill, A.rows(), 1, A.pointers(), A.ld(), B->pointers(), B->ld(),
                    info->as<int>(), A.count()));
    }
  };
  return {{"cusolver", enqueue}};
}

#else

template <Scalar T>
std::vector<Routine> posv(Uplo /*uplo*/, const Operand<T>& /*A*/, const Operand<T>* /*B*/,
                          magma_queue_t /*queue*/) {
  return {};
}

#endif

#define INSTANTIATE(T) \
  template std::vector<Routine> posv(Uplo, const Operand<T>&, const Operand<T>*, magma_queue_t);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace vendor
}  // namespace tephra::testing
