# Checks on the shape of the sources, of the libraries and of an installation.

set(TEPHRA_REFERENCE_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "Folder with api.tsv and constants.tsv, which describe MAGMA's interface")
get_property(entry_points GLOBAL PROPERTY TEPHRA_ENTRY_POINTS)
get_directory_property(sparse_entry_points DIRECTORY ${PROJECT_SOURCE_DIR}/sparse/api
  DEFINITION entry_points)
if(MAGMA_ENABLE_CUDA)
  set(cuda_includes ${CUDAToolkit_INCLUDE_DIRS})
  set(cuda_libraries ${CUDAToolkit_LIBRARY_DIR})
  set(nvcc ${CMAKE_CUDA_COMPILER})
endif()
if(MAGMA_HAVE_FORTRAN)
  set(fc ${fortran_compiler})
endif()
configure_file(build.json.in build.json @ONLY)

# test_NAME.py is the test structure.NAME, and slow_NAME.py is slow.NAME.
file(GLOB modules CONFIGURE_DEPENDS test_*.py slow_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM module)
  string(REGEX REPLACE "^test_" structure. test ${module})
  string(REGEX REPLACE "^slow_" slow. test ${test})
  add_test(NAME ${test} COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${test} PROPERTIES
    ENVIRONMENT TEPHRA_BUILD_JSON=${CMAKE_CURRENT_BINARY_DIR}/build.json)
  if(module MATCHES ^slow_)
    set_tests_properties(${test} PROPERTIES LABELS slow TIMEOUT 10800)
  endif()
endforeach()
set_tests_properties(structure.reference PROPERTIES SKIP_REGULAR_EXPRESSION "OK .skipped")
