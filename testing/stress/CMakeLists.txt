add_executable(tephra_stress campaign.cpp known_cases.cpp main.cpp random_cases.cpp)
target_link_libraries(tephra_stress PRIVATE tephra_testers)
target_compile_options(tephra_stress PRIVATE -O0)

# On a CPU that it does not know, OpenBLAS 0.3.21 takes SSE kernels in which one call's NaN can
# reach the results of the next.
file(STRINGS /proc/cpuinfo avx2 REGEX " avx2 " LIMIT_COUNT 1)
set(openblas OPENBLAS_NUM_THREADS=1)
if(avx2)
  list(APPEND openblas OPENBLAS_CORETYPE=Haswell)
endif()

# Adds the test tester.stress.<name>, in which nothing but the totals may be printed.
function(stress_test name backend)
  set(settings ${openblas} MAGMA_BACKEND=${backend})
  if(backend STREQUAL emulator)
    list(APPEND settings MAGMA_BACKEND=${TEPHRA_GPU_BACKEND})
  endif()
  if(NOT backend STREQUAL TEPHRA_GPU_BACKEND)
    list(APPEND settings OMP_NUM_THREADS=1)
  endif()
  tester_test(stress.${name} tephra_stress 0 "^[0-9]+ passed, 0 failed[^\n]*\n$"
    FLAGS ${ARGN} ENVIRONMENT ${settings})
  if(backend STREQUAL emulator)
    set_tests_properties(tester.stress.${name} PROPERTIES ENVIRONMENT_MODIFICATION
      LD_LIBRARY_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/emulator)
  endif()
endfunction()

stress_test(random.host host --cases 5000 --largest 40)
stress_test(random.emulator emulator --cases 2000 --largest 24)
stress_test(known.host host --known)
stress_test(known.emulator emulator --known)
stress_test(random.gpu ${TEPHRA_GPU_BACKEND})
stress_test(known.gpu ${TEPHRA_GPU_BACKEND} --known)
set_tests_properties(tester.stress.random.gpu tester.stress.known.gpu
  PROPERTIES SKIP_REGULAR_EXPRESSION "magma_init: ")

# It finds each fault of a mock.
set(faults factor stale overrun underrun drift clean info status)
set(symptoms "the residual of" "is -?nan" "wrote outside matrix [0-9]+ of operand 1"
  "wrote outside matrix 0 of operand 2" "different bits" "hide it" "info is 3" "it returned")
foreach(fault symptom IN ZIP_LISTS faults symptoms)
  tester_test(stress.fault.${fault} tephra_stress 1 "${symptom}[^\n]*\n  [^\n]*testing_dgeqrf_b"
    FLAGS dgeqrf_batched --cases 100 --largest 12
    ENVIRONMENT MAGMA_BACKEND=host OMP_NUM_THREADS=1 MOCK_FAULT=${fault}
                LD_PRELOAD=$<TARGET_FILE:mock_preload>)
endforeach()

if(MAGMA_ENABLE_CUDA)
  add_library(tephra_launches MODULE launches.c)
  target_include_directories(tephra_launches SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_link_libraries(tephra_launches PRIVATE ${CMAKE_DL_LIBS})
endif()

tephra_end_of_tests()
