add_executable(tephra_tests main.cpp)
target_link_libraries(tephra_tests PRIVATE tephra_algorithms magma GTest::gtest ${CMAKE_DL_LIBS})
if(MAGMA_ENABLE_CUDA)
  target_link_libraries(tephra_tests PRIVATE CUDA::cudart CUDA::cublas CUDA::cusparse)
endif()

# Adds tests that compute next to nothing, and so are built sooner without optimisation.
# CUDA_SOURCES call CUDA themselves.
function(tephra_add_light_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;CUDA_SOURCES")
  add_library(tephra_${name}_tests OBJECT ${ARG_SOURCES})
  if(MAGMA_ENABLE_CUDA)
    target_sources(tephra_${name}_tests PRIVATE ${ARG_CUDA_SOURCES})
  endif()
  target_compile_options(tephra_${name}_tests PRIVATE -O0)
  target_link_libraries(tephra_${name}_tests PRIVATE tephra_options GTest::gtest)
  target_link_libraries(tephra_tests PRIVATE tephra_${name}_tests)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()

foreach(backend host cuda)
  add_test(NAME unit.${backend} COMMAND tephra_tests)
  set_tests_properties(unit.${backend} PROPERTIES ENVIRONMENT MAGMA_BACKEND=${backend})
endforeach()
set_tests_properties(unit.cuda PROPERTIES SKIP_RETURN_CODE 77)

tephra_end_of_tests()
