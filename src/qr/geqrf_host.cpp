#include "src/qr/geqrf_host.hpp"

#include <exception>

#include "control/vendor/lapack.hpp"

namespace tephra::qr {

template <Scalar T>
void geqrf_on_host(Batch<T> A, Batch<T> tau) {
  const auto factor = [&](Index b) {
    lapack::geqrf(HostMatrix<T>{A[b].data, A.rows, A.cols, A.ld}, tau[b].data);
  };
  if (A.count == 1) {
    factor(0);  // LAPACK's own threads have the machine.
    return;
  }

  const lapack::SingleThreaded one_thread_each;
  std::exception_ptr failure;
#pragma omp parallel for schedule(guided)
  for (Index b = 0; b < A.count; ++b) {
    try {
      factor(b);
    } catch (...) {
#pragma omp critical(tephra_failure)
      failure = std::current_exception();
    }
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

#define TEPHRA_INSTANTIATE(T) template void geqrf_on_host(Batch<T>, Batch<T>);
TEPHRA_FOR_EACH_SCALAR(TEPHRA_INSTANTIATE)

}  // namespace tephra::qr
