# The testing_* programs, run as a user runs them.

# Adds the test tester.<name>, of a program by its name, or of testing_?geqrf_batched by its
# precision. expect.cmake gives the meaning of the keywords.
function(tester_test name program status pattern)
  cmake_parse_arguments(PARSE_ARGV 4 arg "" "NEEDS;STREAM" "ENVIRONMENT;FLAGS")
  string(REGEX REPLACE "^([sdcz])$" "testing_\\1geqrf_batched" program ${program})
  add_test(NAME tester.${name} COMMAND ${CMAKE_COMMAND}
    "-DCOMMAND=$<TARGET_FILE_DIR:tephra_tester>/${program};${arg_FLAGS}"
    "-DENVIRONMENT=${arg_ENVIRONMENT}" "-DNEEDS=${arg_NEEDS}" "-DSTREAM=${arg_STREAM}"
    -DSTATUS=${status} "-DPATTERN=${pattern}" -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect.cmake)
  set_tests_properties(tester.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped, for want of")
endfunction()

foreach(precision s d c z)
  tester_test(shapes.${precision} ${precision} 0 "cpu_ms.* 0 +4 +5 .* 33 +33 +5 [^\n]* ok\n"
    FLAGS -n 0,4 -n 1 -N 70,3:43:20 -n 5,17 -n 33 --batch 5 --align 32 -c -l)
endforeach()
tester_test(help d 0 "--peer LIB" FLAGS -h)
tester_test(back_end d 0 "host.* unchecked\n" FLAGS -n 2 ENVIRONMENT MAGMA_BACKEND=host)
tester_test(trace d 0 "tephra: magma_dgeqrf_batched" FLAGS -n 2 ENVIRONMENT MAGMA_TRACE=1)
tester_test(csv s 0 "^routine,precision,[a-z_,]*\n(geqrf_batched,s,[a-z]+,9,4,3,[^ \n]*,ok\n)+$"
  FLAGS -n 9,4 --batch 3 --niter 2 --matrix svd_geo_small --cond 1e4 -c --csv STREAM stdout)
tester_test(tolerance d 1 "failed\n.*residual of matrix" FLAGS -n 9 -c --tol 0.001)
tester_test(bad_flag d 2 "--bacth: no such flag" FLAGS --bacth 3)
tester_test(bad_itype d 2 "--itype: .* is not 1, 2 or 3" FLAGS --itype 4)
tester_test(bad_device d 2 "--dev: the last device" FLAGS --dev 999)
tester_test(too_large d 2 "over a quarter of" FLAGS -n 2000000000 --batch 2000000000)

# One program under many names.
tester_test(by_argument tephra_tester 0 "multiplier.* 5 +5 +1 [^\n]* ok\n" FLAGS zgetrf_gpu -n 5 -c)
tester_test(no_such_tester tephra_tester 2 "testing_dgetfr: no tester has this name" FLAGS dgetfr)
tester_test(help.matrix testing_sposv_batched 0 "svd_geo_small .poev_geo.\n" FLAGS -h)
tester_test(help.symbol testing_dgemm_batched 0 "checks magmablas_dgemm_batched" FLAGS -h)
tester_test(version testing_dgemm_batched 0 "checks magma_dgemm_batched" FLAGS -h --version 2)
tester_test(no_such_version d 2 "--version: there is no such" FLAGS --version 2)
tester_test(idle_flags testing_dposv 0 "% --batch has no[^%]*% -SR has no[^%]*% -T has no"
  FLAGS -n 3 --batch 2 --nrhs 2 -U -SR -T)
tester_test(not_square testing_cgesv_gpu 2 "must be square" FLAGS -n 4,3)

# The kernels, where the host back end would only compare LAPACK with itself.
tester_test(emulator tephra_tester 0 "emulator"
  FLAGS [sz]* -n 19 -n 13,5 --batch 2 -c -U -SR -C --nrhs 2 --align 8
  ENVIRONMENT MAGMA_BACKEND=cuda MAGMA_BLOCK_SIZE=8 OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1)
set_tests_properties(tester.emulator PROPERTIES ENVIRONMENT_MODIFICATION
  LD_LIBRARY_PATH=path_list_prepend:${PROJECT_BINARY_DIR}/emulator)

# Files.
tester_test(output d 0 "wrote qr.npy.*wrote qr_tau.npy" FLAGS -n 6,4 --batch 7 --output qr.npy)
tester_test(input c 0 "from float64 to complex64.* 6 +4 +7 [^\n]* ok\n" FLAGS --input qr.npy -c)
tester_test(tau d 0 " 7 +4 +1 [^\n]* ok\n" FLAGS --input qr_tau.npy -c)
tester_test(batch_for_one testing_dgeqrf 2 "takes one matrix, not a batch" FLAGS --input qr.npy)
tester_test(pivots testing_dgesv_gpu 0 "wrote lu.npy.*wrote lu_ipiv.npy.*wrote lu_x.npy"
  FLAGS -n 6 --output lu.npy)
set_tests_properties(tester.output PROPERTIES FIXTURES_SETUP tester_output)
set_tests_properties(tester.input tester.tau tester.batch_for_one
  PROPERTIES FIXTURES_REQUIRED tester_output)
tester_test(bad_file d 2 "expect.cmake:1: the banner is missing"
  FLAGS --input ${CMAKE_CURRENT_SOURCE_DIR}/expect.cmake)

set(matrices ${PROJECT_SOURCE_DIR}/../shared/matrices)
tester_test(trefethen d 0 "last block is 16 by 16.* 32 +32 +63 [^\n]* ok\n"
  FLAGS --input ${matrices}/Trefethen_2000.mtx --block 32 -c NEEDS ${matrices}/Trefethen_2000.mtx)
tester_test(pores s 0 " 30 +30 +1 [^\n]* ok\n"
  FLAGS --input ${matrices}/pores_1.mtx -c NEEDS ${matrices}/pores_1.mtx)

# Mocks: one to preload over our routine, and two peers that have our SONAME.
add_library(mock_geqrf OBJECT mock_geqrf.cpp)
target_link_libraries(mock_geqrf PUBLIC tephra_check)
add_library(mock_preload MODULE)
add_library(mock_peer MODULE mock_runtime.cpp)
add_library(mock_work_peer MODULE mock_runtime.cpp)
target_compile_definitions(mock_work_peer PRIVATE MOCK_WORK)
foreach(mock mock_preload mock_peer mock_work_peer)
  target_link_libraries(${mock} PRIVATE mock_geqrf)
  set_target_properties(${mock} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
foreach(mock mock_peer mock_work_peer)
  target_link_options(${mock} PRIVATE LINKER:-soname,libmagma.so.${MAGMA_API_MAJOR})
endforeach()

set(small -n 8 --batch 9 --align 16 -c)
set(host MAGMA_BACKEND=host)
set(faults factor nan overrun info status)
set(symptoms "residual of matrix 4 is" "matrix 4 is nan" "wrote outside matrix 4"
  "info is 3 for matrix 4" "it returned")
foreach(fault symptom IN ZIP_LISTS faults symptoms)
  tester_test(fault.${fault} d 1 "failed\n% magma_dgeqrf_batched: .*${symptom}" FLAGS ${small}
    ENVIRONMENT ${host} MOCK_FAULT=${fault} LD_PRELOAD=$<TARGET_FILE:mock_preload>)
endforeach()

foreach(mock mock_peer mock_work_peer)
  tester_test(${mock}.right d 0 "peer_ms.* ok\n" FLAGS ${small} --peer $<TARGET_FILE:${mock}>
    ENVIRONMENT ${host})
  tester_test(${mock}.wrong d 1 "failed\n% the peer: the residual of matrix 4"
    FLAGS ${small} --peer $<TARGET_FILE:${mock}> ENVIRONMENT ${host} MOCK_FAULT=factor)
endforeach()
tester_test(peer.absent d 2 "--peer: ./absent.so" FLAGS --peer absent.so)
tester_test(peer.lacking z 2 "it has no magma_zgeqrf_batched" FLAGS --peer $<TARGET_FILE:mock_peer>
  ENVIRONMENT ${host})
tester_test(peer.itself d 2 "this is the library under test" FLAGS --peer $<TARGET_FILE:magma>)

add_test(NAME tester.peer.make_copy COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:magma> copy.so)
tester_test(peer.copy z 0 "runs on our libmagma_device.* ok\n" FLAGS ${small} --peer copy.so)
set_tests_properties(tester.peer.make_copy PROPERTIES FIXTURES_SETUP tester_copy)
set_tests_properties(tester.peer.copy PROPERTIES FIXTURES_REQUIRED tester_copy)
