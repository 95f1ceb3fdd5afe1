find_package(GTest REQUIRED)

foreach(directory frame programs bench unit emulator structure)
  add_subdirectory(${directory})
endforeach()
