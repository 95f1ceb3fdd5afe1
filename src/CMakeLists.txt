file(GLOB algorithms CONFIGURE_DEPENDS */*.cpp)
list(FILTER algorithms EXCLUDE REGEX "/api/[^/]*$")
target_sources(tephra_algorithms PRIVATE ${algorithms})

# These only hand out large pieces of work, and compile sooner this way.
file(GLOB dense dense/*.cpp)
set_source_files_properties(${dense} TARGET_DIRECTORY tephra_algorithms
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

add_subdirectory(api)
