# Test matrices and error measures. They know nothing of the library that they judge.
add_library(tephra_check STATIC generate.cpp lapack.cpp qr_check.cpp recipe.cpp)
target_link_libraries(tephra_check PUBLIC tephra_options LAPACK::LAPACK)

# What the testing_* programs share. It sees the library only through its public interface.
add_library(tephra_frame STATIC
  batch_file.cpp device_buffer.cpp host_batch.cpp library.cpp options.cpp parallel.cpp q_problem.cpp
  report.cpp
  sizes.cpp tester.cpp timing.cpp trial.cpp)
target_link_libraries(tephra_frame
  PUBLIC magma tephra_check tephra_io
  PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})

if(MAGMA_ENABLE_CUDA)
  target_sources(tephra_frame PRIVATE vendor_cuda.cpp)
  target_link_libraries(tephra_frame PRIVATE CUDA::cudart CUDA::cublas CUDA::cusolver)
else()
  target_sources(tephra_frame PRIVATE vendor_none.cpp)
endif()

target_sources(tephra_check PRIVATE lu_check.cpp)
target_sources(tephra_frame PRIVATE lu_problem.cpp vendor_lu.cpp)
