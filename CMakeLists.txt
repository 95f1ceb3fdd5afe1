cmake_minimum_required(VERSION 3.25)
project(Tephra VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Dense linear algebra for GPUs, with MAGMA's interface")

option(MAGMA_ENABLE_CUDA "Build the CUDA back end, if a CUDA Toolkit is found" ON)
option(MAGMA_WERROR "Treat compiler warnings as errors" OFF)
set(GPU_TARGET "" CACHE STRING "GPUs to compile for, such as sm_90, Hopper or \"sm_80 sm_90\"")
set(MAGMA_DEVICE_DEBUG "" CACHE STRING "Kernel families to compile with -G, such as \"qr lu\"")

# As part of another project, we neither set its switches nor join its tests.
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_SHARED_LIBS "Build shared libraries, or else one libmagma.a" ON)
  option(BUILD_TESTING "Build the tests and the testing_* programs" ON)
else()
  set(BUILD_TESTING OFF)
  if(NOT DEFINED BUILD_SHARED_LIBS)
    set(BUILD_SHARED_LIBS ON)
  endif()
endif()

if(MAGMA_ENABLE_HIP)
  message(FATAL_ERROR "Tephra has no HIP back end. Set MAGMA_ENABLE_HIP to OFF.")
endif()
if("${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "(MAGMA|MKL)_ILP64" OR BLA_SIZEOF_INTEGER EQUAL 8)
  message(FATAL_ERROR "Tephra has 32-bit integers only. Build without ILP64, on an LP64 LAPACK.")
endif()

# CMake's finder would insist on a BLAS of its own choice, even when it is given a LAPACK.
if(NOT LAPACK_LIBRARIES)
  find_package(LAPACK REQUIRED)
elseif(NOT TARGET LAPACK::LAPACK)
  list(APPEND LAPACK_LIBRARIES ${BLAS_LIBRARIES})
  add_library(LAPACK::LAPACK INTERFACE IMPORTED)
  target_link_libraries(LAPACK::LAPACK INTERFACE ${LAPACK_LIBRARIES})
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(Threads REQUIRED)

include(cmake/Cuda.cmake)
include(cmake/Options.cmake)
include(cmake/Libraries.cmake)

add_subdirectory(control)
add_subdirectory(control/io)
add_subdirectory(magmablas)
add_subdirectory(src)

if(BUILD_TESTING)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME testers)
  enable_testing()
  add_subdirectory(testing)
endif()

include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Packages.cmake)
endif()
