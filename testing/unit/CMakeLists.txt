add_executable(tephra_tests main.cpp)
target_link_libraries(tephra_tests PRIVATE tephra_algorithms magma GTest::gtest)

foreach(directory runtime api qr frame)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${directory}/CMakeLists.txt)
    add_subdirectory(${directory})
  endif()
endforeach()

foreach(backend host cuda)
  add_test(NAME unit.${backend} COMMAND tephra_tests)
  set_tests_properties(unit.${backend} PROPERTIES ENVIRONMENT MAGMA_BACKEND=${backend})
endforeach()
set_tests_properties(unit.cuda PROPERTIES SKIP_RETURN_CODE 77)
