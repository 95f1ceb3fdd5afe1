tephra_add_light_tests(interface_test.cpp kernels_test.cpp CUDA_SOURCES cuda_test.cpp)
target_sources(tephra_tests PRIVATE oracle.cpp)
