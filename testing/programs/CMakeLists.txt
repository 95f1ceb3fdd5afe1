# Builds and installs testing_{s,d,c,z}<routine> from <routine>.cpp, which names its type SCALAR.
function(tephra_tester routine)
  set(precisions s d c z)
  set(scalars float double tephra::Complex<float> tephra::Complex<double>)
  foreach(precision scalar IN ZIP_LISTS precisions scalars)
    set(tester testing_${precision}${routine})
    string(REGEX REPLACE "^(testing_[sd])un" "\\1or" tester ${tester})  # Unitary, or orthogonal.
    add_executable(${tester} ${routine}.cpp)
    target_compile_definitions(${tester} PRIVATE "SCALAR=${scalar}")
    target_link_libraries(${tester} PRIVATE tephra_frame)
    target_compile_options(${tester} PRIVATE -O1)  # What takes time is in the frame.
    add_test(NAME program.${tester} COMMAND ${tester} -n 1 -n 9 -n 40 --batch 3 -c -l)
    install(TARGETS ${tester} RUNTIME DESTINATION bin)
  endforeach()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM routine)
  tephra_tester(${routine})
endforeach()
