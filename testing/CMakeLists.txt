find_package(GTest REQUIRED)

add_subdirectory(frame)
add_subdirectory(programs)
add_subdirectory(sparse)

# What is not installed takes as long to build as what is, so it is the target `tests`. CTest builds
# that first if it has to.
add_custom_target(tests)
add_test(NAME build_tests COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target tests)
set_tests_properties(build_tests PROPERTIES FIXTURES_SETUP tests RUN_SERIAL ON TIMEOUT 3600)

# Ends a directory's CMakeLists.txt: puts its targets under `tests`, and its tests after the build.
function(tephra_end_of_tests)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  get_directory_property(tests TESTS)
  if(targets)
    add_dependencies(tests ${targets})
  endif()
  set_property(TEST ${tests} APPEND PROPERTY FIXTURES_REQUIRED tests)
endfunction()

add_subdirectory(bench EXCLUDE_FROM_ALL)
add_subdirectory(unit EXCLUDE_FROM_ALL)

# These replace, preload or inspect the shared libraries.
if(BUILD_SHARED_LIBS)
  add_subdirectory(emulator EXCLUDE_FROM_ALL)
  add_subdirectory(interface EXCLUDE_FROM_ALL)
  add_subdirectory(lapack EXCLUDE_FROM_ALL)
  add_subdirectory(stress EXCLUDE_FROM_ALL)
  add_subdirectory(structure)
endif()
