# Checks on the shape of the sources, of the libraries and of an installation.

set(TEPHRA_REFERENCE_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "Folder with api.tsv and constants.tsv, which describe MAGMA's interface")
get_property(entry_points GLOBAL PROPERTY TEPHRA_ENTRY_POINTS)
if(MAGMA_ENABLE_CUDA)
  set(cuda_includes ${CUDAToolkit_INCLUDE_DIRS})
  set(cuda_libraries ${CUDAToolkit_LIBRARY_DIR})
endif()
configure_file(build.json.in build.json @ONLY)

foreach(check layers binaries headers reference install gpu_target)
  add_test(NAME structure.${check}
           COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose test_${check}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(structure.${check} PROPERTIES
    ENVIRONMENT TEPHRA_BUILD_JSON=${CMAKE_CURRENT_BINARY_DIR}/build.json)
endforeach()
set_tests_properties(structure.reference PROPERTIES SKIP_REGULAR_EXPRESSION "OK .skipped")
