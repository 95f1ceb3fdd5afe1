#include "testing/frame/cholesky_tester.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string_view>

#if defined(MAGMA_HAVE_CUDA)
#include "testing/frame/cusolver_loop.hpp"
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

namespace {

template <Scalar T>
Routine batched(cublasFillMode_t fill, const Operand<T>& A, const Operand<T>* B) {
  const auto factor = pick<T>(cusolverDnSpotrfBatched, cusolverDnDpotrfBatched,
                              cusolverDnCpotrfBatched, cusolverDnZpotrfBatched);
  const auto solve = pick<T>(cusolverDnSpotrsBatched, cusolverDnDpotrsBatched,
                             cusolverDnCpotrsBatched, cusolverDnZpotrsBatched);
  const auto lane = std::make_shared<Lane>();
  lane->reserve(A.count() * Index{sizeof(int)});
  int* const info = lane->work().as<int>();
  const auto enqueue = [=, &A] {
    require(factor(lane->solver(), fill, A.rows(), A.pointers(), A.ld(), info, A.count()),
            "cusolverDn?potrfBatched");
    if (B != nullptr) {
      require(solve(lane->solver(), fill, A.rows(), 1, A.pointers(), A.ld(), B->pointers(), B->ld(),
                    lane->info(), A.count()),
              "cusolverDn?potrsBatched");
    }
  };
  return {"cusolver", enqueue};
}

template <Scalar T>
std::vector<Routine> loop(cublasFillMode_t fill, const Operand<T>& A, const Operand<T>* B) {
  const auto query = pick<T>(cusolverDnSpotrf_bufferSize, cusolverDnDpotrf_bufferSize,
                             cusolverDnCpotrf_bufferSize, cusolverDnZpotrf_bufferSize);
  const auto factor =
      pick<T>(cusolverDnSpotrf, cusolverDnDpotrf, cusolverDnCpotrf, cusolverDnZpotrf);
  const auto solve =
      pick<T>(cusolverDnSpotrs, cusolverDnDpotrs, cusolverDnCpotrs, cusolverDnZpotrs);
  return cusolver_loop<T>(
      "cusolverDn?potrf or potrs", A.count(),
      [&](cusolverDnHandle_t solver, int* lwork) {
        return query(solver, fill, A.rows(), A.device(0), A.ld(), lwork);
      },
      [=, &A](Index b, cusolverDnHandle_t solver, CScalar<T>* work, int lwork, int* info) {
        const auto status = factor(solver, fill, A.rows(), A.device(b), A.ld(), work, lwork, info);
        return status != CUSOLVER_STATUS_SUCCESS || B == nullptr
                   ? status
                   : solve(solver, fill, A.rows(), B->cols(), A.device(b), A.ld(), B->device(b),
                           B->ld(), info);
      });
}

}  // namespace

template <Scalar T>
std::vector<Routine> posv(Uplo uplo, const Operand<T>& A, const Operand<T>* B) {
  if (A.rows() == 0 || A.count() == 0) {
    return {};
  }
  const auto fill = uplo == Uplo::lower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
  std::vector<Routine> routines = loop(fill, A, B);
  if (B == nullptr || B->cols() == 1) {
    routines.push_back(batched(fill, A, B));
  }
  return routines;
}

#else

template <Scalar T>
std::vector<Routine> posv(Uplo /*uplo*/, const Operand<T>& /*A*/, const Operand<T>* /*B*/) {
  return {};
}

#endif

#define INSTANTIATE(T) \
  template std::vector<Routine> posv(Uplo, const Operand<T>&, const Operand<T>*);
TEPHRA_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace vendor
}  // namespace tephra::testing
