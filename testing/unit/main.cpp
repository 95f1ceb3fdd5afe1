// One suite for every back end. MAGMA_BACKEND and LD_LIBRARY_PATH choose which it runs on.
#include <gtest/gtest.h>

#include "magma_v2.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const magma_int_t status = magma_init();
  if (status != MAGMA_SUCCESS) {
    constexpr int skipped = 77;  // CTest's SKIP_RETURN_CODE, for the run that asks for a GPU.
    return status == MAGMA_ERR_NOT_SUPPORTED ? skipped : 1;
  }
  magma_print_environment();
  const int result = RUN_ALL_TESTS();
  return magma_finalize() == MAGMA_SUCCESS ? result : 1;
}
