# Builds and installs testing_{s,d,c,z}<routine> from <routine>.cpp, which names its type SCALAR.
function(tephra_tester routine)
  set(precisions s d c z)
  set(scalars float double tephra::Complex<float> tephra::Complex<double>)
  foreach(precision scalar IN ZIP_LISTS precisions scalars)
    set(tester testing_${precision}${routine})
    add_executable(${tester} ${routine}.cpp)
    target_compile_definitions(${tester} PRIVATE "SCALAR=${scalar}")
    target_link_libraries(${tester} PRIVATE tephra_frame)
    install(TARGETS ${tester} RUNTIME DESTINATION bin)
  endforeach()
endfunction()

tephra_tester(geqrf_batched)
