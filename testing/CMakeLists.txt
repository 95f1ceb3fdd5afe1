find_package(GTest REQUIRED)

foreach(directory frame programs unit emulator structure)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${directory}/CMakeLists.txt)
    add_subdirectory(${directory})
  endif()
endforeach()
