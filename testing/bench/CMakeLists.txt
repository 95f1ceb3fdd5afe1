add_library(tephra_bench STATIC
  comparison.cpp factorizations.cpp peers.cpp probe.cpp random_batch.cpp routes.cpp system.cpp
  workload.cpp)
target_link_libraries(tephra_bench PUBLIC tephra_frame magma_device)

file(GLOB programs CONFIGURE_DEPENDS bench_*.cpp)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM program)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE tephra_bench)
endforeach()

target_link_libraries(bench_sparse PRIVATE magma_sparse $<TARGET_NAME_IF_EXISTS:CUDA::cusparse>)

# These compute nothing themselves.
set_source_files_properties(
  bench_cliffs.cpp bench_dense.cpp bench_geqrf.cpp bench_getrf.cpp bench_potrf.cpp bench_syevd.cpp
  comparison.cpp factorizations.cpp random_batch.cpp routes.cpp system.cpp
  PROPERTIES COMPILE_OPTIONS -O0)

set(one_thread "OMP_NUM_THREADS=1;OPENBLAS_NUM_THREADS=1")
set(peers ${CMAKE_CURRENT_SOURCE_DIR}/peers.csv)
add_test(NAME bench.dense COMMAND bench_dense --small --sweep ${peers})
foreach(routine geqrf getrf potrf)
  add_test(NAME bench.${routine} COMMAND bench_${routine} --small ${peers})
endforeach()
add_test(NAME bench.cliffs COMMAND bench_cliffs --small --quick --to 40)
set_tests_properties(bench.dense bench.geqrf bench.getrf bench.potrf bench.cliffs PROPERTIES
  ENVIRONMENT "${one_thread}")
add_test(NAME bench.host_batch COMMAND bench_host_batch --small)

set_source_files_properties(bench_spectral.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_test(NAME bench.spectral
  COMMAND bench_spectral --routes ssyevd_gpu:9 csygvd:9 sgesvd+singular:9 sgeev+left:9)

tephra_end_of_tests()
