# The files that define entry points, in the order of their sections in the public headers.
set(entry_points library.cpp errors.cpp device.cpp memory.cpp queue.cpp event.cpp copy.cpp
  options.cpp threads.cpp pointers.cpp)
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.cpp)
if(MAGMA_ENABLE_HIP)
  list(REMOVE_ITEM sources cuda_queue.cpp)
else()
  list(REMOVE_ITEM sources hip_queue.cpp)
endif()
foreach(source IN LISTS sources)
  file(STRINGS ${source} tagged REGEX "^// @header " LIMIT_COUNT 1)
  if(tagged AND NOT source IN_LIST entry_points)
    list(APPEND entry_points ${source})
  endif()
endforeach()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(GLOB sparse_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/sparse/api/*.cpp)
tephra_generate_api(api_glue ${generated} ${entry_points} NAMING ${sparse_sources})

add_library(tephra_api OBJECT ${sources} ${generated}/signatures.cpp)
add_dependencies(tephra_api api_glue)
target_include_directories(tephra_api PRIVATE ${generated})
target_link_libraries(tephra_api PRIVATE tephra_options OpenMP::OpenMP_CXX)
# Entry points only check their arguments, and -Og halves the time to compile them. The checks that
# go through a whole batch are in one file, where GCC 12 would crash on a header precompiled so.
target_compile_options(tephra_api PRIVATE $<$<CONFIG:Release>:-Og>)
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O2> SKIP_PRECOMPILE_HEADERS ON)
tephra_precompile(tephra_api ${TEPHRA_TOOLKIT_HEADERS})

target_link_libraries(magma PRIVATE tephra_api)
tephra_link_script(magma --version-script ${generated}/exports.map)

set_property(GLOBAL PROPERTY TEPHRA_ENTRY_POINTS ${entry_points})
