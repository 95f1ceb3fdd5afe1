# Test matrices and error measures. They know nothing of the library that they judge.
add_library(tephra_check STATIC
  cholesky_check.cpp generate.cpp lapack.cpp lu_check.cpp qr_check.cpp recipe.cpp)
target_link_libraries(tephra_check PUBLIC tephra_options LAPACK::LAPACK)

# What the testing_* programs share. It sees the library only through its public interface.
add_library(tephra_frame STATIC
  batch_file.cpp device_buffer.cpp host_batch.cpp library.cpp options.cpp parallel.cpp report.cpp
  sizes.cpp tester.cpp timing.cpp trial.cpp)
target_link_libraries(tephra_frame
  PUBLIC magma tephra_check tephra_io
  PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})

set(vendor none)
if(MAGMA_ENABLE_CUDA)
  set(vendor cuda)
  target_link_libraries(tephra_frame PRIVATE CUDA::cudart CUDA::cublas CUDA::cusolver)
endif()

# Each family's problems and rivals. They compute next to nothing themselves.
set(families blas_testers.cpp blas_vendor_${vendor}.cpp cholesky_tester.cpp lu_problem.cpp
  q_problem.cpp vendor_${vendor}.cpp vendor_lu.cpp)
target_sources(tephra_frame PRIVATE ${families})
set_source_files_properties(${families} PROPERTIES COMPILE_OPTIONS -Og)
