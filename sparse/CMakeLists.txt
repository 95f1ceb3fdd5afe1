# libmagma_sparse. Its kernels are in the device library, and libmagma does not need it.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(magma_sparse ${sources})
add_library(MAGMA::magma_sparse ALIAS magma_sparse)
target_link_libraries(magma_sparse PUBLIC magma PRIVATE tephra_options)
target_link_options(magma_sparse PRIVATE LINKER:--no-undefined)
set_target_properties(magma_sparse PROPERTIES VERSION ${MAGMA_API_VERSION}
  SOVERSION ${MAGMA_API_MAJOR} ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
# Most of it only queues work, and -Og halves the time to compile that.
target_compile_options(magma_sparse PRIVATE $<$<CONFIG:Release>:-Og>)
set_source_files_properties(formats/convert.cpp formats/matrix.cpp formats/stencil.cpp
  preconditioners/incomplete.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1> SKIP_PRECOMPILE_HEADERS ON)
tephra_precompile(magma_sparse <chrono> <tuple> ${TEPHRA_TOOLKIT_HEADERS})

if(BUILD_SHARED_LIBS)
  # libmagma hides its own copies.
  target_sources(magma_sparse PRIVATE ../src/api/boundary.cpp ../src/api/on_queue.cpp)
  target_link_libraries(magma_sparse PRIVATE magma_device tephra_io)
else()
  # With the shared library's very flags, so that a compiler cache serves both builds.
  target_compile_definitions(magma_sparse PRIVATE magma_sparse_EXPORTS)
  target_sources(magma_sparse PRIVATE $<TARGET_OBJECTS:tephra_io>)
endif()

add_subdirectory(api)
