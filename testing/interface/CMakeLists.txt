# Tests that go through every entry point. They read the declarations, and call through ctypes.

add_library(tephra_spy MODULE spy.cpp)
target_link_libraries(tephra_spy PRIVATE tephra_options ${CMAKE_DL_LIBS})
# It knows its callers by their return addresses, which inlining and tail calls would change.
target_compile_options(tephra_spy PRIVATE -O0)
set_target_properties(tephra_spy PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
if(MAGMA_ENABLE_CUDA)
  target_sources(tephra_spy PRIVATE spy_cuda.cpp)
  target_link_libraries(tephra_spy PRIVATE CUDA::cudart CUDA::cublas CUDA::cusolver CUDA::cusparse)
  target_link_options(tephra_spy PRIVATE LINKER:--no-as-needed)
endif()

# Runs test_`module`.py on each of the back ends that follow.
function(tephra_interface_test module)
  foreach(backend IN LISTS ARGN)
    set(settings MAGMA_BACKEND=set:${backend} OPENBLAS_NUM_THREADS=set:1
        LD_LIBRARY_PATH=path_list_prepend:${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    if(backend STREQUAL emulator)
      list(APPEND settings MAGMA_BACKEND=set:${TEPHRA_GPU_BACKEND}
           LD_LIBRARY_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/emulator)
    endif()
    if(module STREQUAL allocation)
      list(APPEND settings LD_PRELOAD=set:$<TARGET_FILE:tephra_spy>)
    endif()
    add_test(NAME interface.${module}.${backend}
             COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose test_${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(interface.${module}.${backend} PROPERTIES
      ENVIRONMENT_MODIFICATION "${settings}" SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

foreach(module allocation arguments loading threads)
  tephra_interface_test(${module} host emulator ${TEPHRA_GPU_BACKEND})
endforeach()
tephra_interface_test(cuda ${TEPHRA_GPU_BACKEND})

tephra_end_of_tests()
