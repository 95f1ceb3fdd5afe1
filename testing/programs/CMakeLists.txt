file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main[.]cpp$")
add_library(tephra_testers STATIC ${sources})
target_link_libraries(tephra_testers PUBLIC tephra_frame)
target_compile_options(tephra_testers PRIVATE -O0)  # They only pass arguments on.
tephra_precompile(tephra_testers <testing/programs/testers.hpp>)

# One program holds every tester, and each testing_* is a link to it.
add_executable(tephra_tester main.cpp)
target_link_libraries(tephra_tester PRIVATE tephra_testers)
add_custom_command(TARGET tephra_tester POST_BUILD
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:tephra_tester>
          "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/links.cmake
  VERBATIM)
add_custom_target(testing_dgeqrf_batched DEPENDS tephra_tester)  # For `make demo`.

install(TARGETS tephra_tester RUNTIME DESTINATION bin)
install(DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ DESTINATION bin
        FILES_MATCHING PATTERN "testing_*")

# Each of these runs every tester in every precision.
function(test_every_tester name)
  add_test(NAME program.${name} COMMAND tephra_tester * --batch 3 -c ${ARGN})
  set_tests_properties(program.${name} PROPERTIES
    ENVIRONMENT "MAGMA_BLOCK_SIZE=16;OMP_NUM_THREADS=1;OPENBLAS_NUM_THREADS=1")
endfunction()

test_every_tester(defaults -n 0 -n 1 -n 40 -n 23,9 -n 9,23 -l)
test_every_tester(options -n 19 -n 21,5 -n 5,21 -U -SR -C --nrhs 3 --norm F --align 8 -l)

# The tables leave eigenvalues of these sizes to the CPU.
add_test(NAME program.spectra
  COMMAND tephra_tester ?[hsg][ey][egs][vd]* -n 19 -n 21,5 -c -l -JN -LV --itype 3)
set_tests_properties(program.spectra PROPERTIES
  ENVIRONMENT "MAGMA_ROUTE=gpu;OMP_NUM_THREADS=1;OPENBLAS_NUM_THREADS=1")
