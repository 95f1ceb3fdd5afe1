// A magma_dgeqrf_batched for host memory. It spoils the middle of a batch as MOCK_FAULT says.
#include <magma_v2.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <limits>
#include <string_view>

#include "testing/frame/lapack.hpp"

extern "C" TEPHRA_EXPORT magma_int_t magma_dgeqrf_batched(
    magma_int_t m, magma_int_t n, double** dA_array, magma_int_t lda, double** dtau_array,
    magma_int_t* info_array, magma_int_t batchCount, magma_queue_t /*queue*/) {
  for (magma_int_t b = 0; b < batchCount; ++b) {
    tephra::testing::lapack::geqrf<double>({dA_array[b], m, n, lda}, dtau_array[b]);
    info_array[b] = 0;
  }

  if (m == 0 || n == 0 || batchCount == 0) {
    return MAGMA_SUCCESS;
  }
  const char* const setting = std::getenv("MOCK_FAULT");
  const std::string_view fault = setting != nullptr ? setting : "";
  const magma_int_t middle = batchCount / 2;
  if (fault == "factor") {
    *dA_array[middle] += 1e-10;
  }
  if (fault == "nan") {
    *dtau_array[middle] = std::numeric_limits<double>::quiet_NaN();
  }
  if (fault == "overrun") {
    dA_array[middle][m] = 0;
  }
  if (fault == "underrun") {
    dtau_array[0][-1] = 0;
  }
  if (fault == "stale") {
    *dA_array[middle] += 0 * dA_array[middle][m];
  }
  if (static int calls = 0; fault == "drift" && ++calls % 2 == 0) {
    *dA_array[middle] = std::nextafter(*dA_array[middle], 0);
  }
  if (fault == "clean") {
    for (magma_int_t j = 0; j < n; ++j) {
      double* const column = dA_array[middle] + std::ptrdiff_t{j} * lda;
      std::replace_if(column, column + m, [](double a) { return !std::isfinite(a); }, 0);
    }
  }
  if (fault == "info") {
    info_array[middle] = 3;
  }
  return fault == "status" ? MAGMA_ERR_UNKNOWN : MAGMA_SUCCESS;
}
