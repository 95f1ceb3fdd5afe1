tephra_add_light_tests(lu SOURCES getrf_test.cpp interface_test.cpp solve_test.cpp
  CUDA_SOURCES cuda_test.cpp)
target_sources(tephra_tests PRIVATE systems.cpp)
target_link_libraries(tephra_tests PRIVATE tephra_check)
