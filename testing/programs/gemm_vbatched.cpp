// testing_?gemm_vbatched
#include "testing/frame/blas_testers.hpp"

int main(int argc, char** argv) {
  return tephra::testing::run_blas_tester<SCALAR>(argc, argv,
                                                  tephra::testing::BlasRoutine::gemm_vbatched);
}
