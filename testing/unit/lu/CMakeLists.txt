tephra_add_light_tests(getrf_test.cpp interface_test.cpp solve_test.cpp
  CUDA_SOURCES cuda_test.cpp)
target_sources(tephra_tests PRIVATE systems.cpp)
