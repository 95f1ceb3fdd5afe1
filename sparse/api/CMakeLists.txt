# In the order of their sections in the public headers.
set(entry_points matrices.cpp files.cpp solvers.cpp)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
tephra_generate_api(sparse_glue ${generated} ${entry_points})
add_dependencies(magma_sparse sparse_glue)
if(BUILD_SHARED_LIBS)
  target_sources(magma_sparse PRIVATE ${generated}/signatures.cpp)
endif()
target_include_directories(magma_sparse PRIVATE ${generated})
tephra_link_script(magma_sparse --version-script ${generated}/exports.map)
