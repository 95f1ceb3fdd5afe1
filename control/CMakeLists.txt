file(GLOB vendor CONFIGURE_DEPENDS vendor/*.cpp)
list(FILTER vendor EXCLUDE REGEX no_portable_blas)
file(GLOB tuning CONFIGURE_DEPENDS tuning/*.cpp)

# The built-in tables are the text of their files, less the spaces that align it.
file(GLOB tables CONFIGURE_DEPENDS tuning/tables/*.table)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tables})
foreach(table IN LISTS tables)
  cmake_path(GET table STEM name)
  file(READ ${table} text)
  string(REGEX REPLACE "  +" " " text "${text}")
  string(APPEND built_in_tables "      {\"${name}\", R\"table(${text})table\"},\n")
endforeach()
configure_file(tuning/built_in.cpp.in built_in.cpp @ONLY)
target_sources(tephra_algorithms PRIVATE ${tuning} ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)

target_sources(tephra_runtime PRIVATE
  runtime/backend.cpp
  runtime/device.cpp
  runtime/host/host_backend.cpp
  runtime/pinned_scratch.cpp
  runtime/queue.cpp
  runtime/side_queue.cpp
  runtime/workspace.cpp
  ${vendor})

if(MAGMA_ENABLE_CUDA)
  target_compile_definitions(tephra_runtime PRIVATE TEPHRA_CUDA_LIBRARIES)
  target_link_libraries(tephra_runtime PUBLIC CUDA::cudart CUDA::cublas CUDA::cusolver CUDA::cusparse)
  target_sources(magma_device PRIVATE runtime/cuda/kernels.cu)
endif()

set_source_files_properties(runtime/backend.cpp TARGET_DIRECTORY tephra_runtime PROPERTIES
  COMPILE_DEFINITIONS TEPHRA_GPU_BACKEND="${TEPHRA_GPU_BACKEND}")
if(MAGMA_ENABLE_CUDA OR MAGMA_ENABLE_HIP)
  target_sources(magma_device PRIVATE
    runtime/cuda/check.cpp
    runtime/cuda/cuda_backend.cpp
    runtime/cuda/scratch_pool.cpp
    runtime/cuda/side_streams.cpp
    runtime/${TEPHRA_GPU_BACKEND}/handles.cpp
    runtime/${TEPHRA_GPU_BACKEND}/limits.cpp
    runtime/${TEPHRA_GPU_BACKEND}/platform.cpp)
else()
  target_sources(magma_device PRIVATE runtime/no_accelerator.cpp)
endif()
if(NOT MAGMA_ENABLE_HIP)
  target_sources(magma_device PRIVATE vendor/no_portable_blas.cpp)
endif()
