cmake_minimum_required(VERSION 3.25)
project(Tephra VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Dense linear algebra for GPUs, with MAGMA's interface")

option(MAGMA_ENABLE_CUDA "Build the CUDA back end, if a CUDA Toolkit is found" ON)
option(MAGMA_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and the testing_* programs" ${PROJECT_IS_TOP_LEVEL})
set(GPU_TARGET "" CACHE STRING "GPUs to compile for, such as sm_90, Hopper or \"sm_80 sm_90\"")

find_package(LAPACK REQUIRED)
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
add_subdirectory(lapack)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(testing)
endif()

include(cmake/Install.cmake)
