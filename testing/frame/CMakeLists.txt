# Test matrices and error measures. They know nothing of the library that they judge.
add_library(tephra_check STATIC
  cholesky_check.cpp fortran.cpp generate.cpp gesvj_check.cpp heevd_check.cpp lapack.cpp
  lu_check.cpp matrices.cpp products.cpp qr_check.cpp recipe.cpp spectral_check.cpp untyped.cpp)
target_link_libraries(tephra_check PUBLIC tephra_options LAPACK::LAPACK)
target_compile_options(tephra_check PRIVATE $<$<CONFIG:Release>:-O2>)
tephra_precompile(tephra_check)

# What the testers share. It sees the library only through its public interface, and leaves all
# work that takes time to that library and to the checks.
add_library(tephra_frame STATIC
  batch_file.cpp device_buffer.cpp domain.cpp host_batch.cpp judge.cpp library.cpp operand.cpp
  options.cpp parallel.cpp parts.cpp problem.cpp repeated_batch.cpp report.cpp sizes.cpp tester.cpp
  timing.cpp trial.cpp vendor.cpp work_array.cpp)
target_link_libraries(tephra_frame
  PUBLIC magma tephra_check tephra_io
  PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
target_compile_options(tephra_frame PRIVATE -Og)
tephra_precompile(tephra_frame <charconv> <deque> <map> <span> ${TEPHRA_TOOLKIT_HEADERS})
if(MAGMA_ENABLE_CUDA)
  target_link_libraries(tephra_frame PUBLIC CUDA::cudart CUDA::cublas CUDA::cusolver)
endif()
