tephra_add_light_tests(cholesky_test.cpp CUDA_SOURCES cuda_cholesky_test.cpp)
target_sources(tephra_tests PRIVATE problem.cpp)

if(MAGMA_ENABLE_CUDA)
  add_executable(graph_solve ${PROJECT_SOURCE_DIR}/examples/graph_solve.c)
  target_link_libraries(graph_solve PRIVATE magma CUDA::cudart m)
  tephra_end_of_tests()
endif()
