file(GLOB algorithms CONFIGURE_DEPENDS */*.cpp)
list(FILTER algorithms EXCLUDE REGEX "/api/[^/]*$")
target_sources(tephra_algorithms PRIVATE ${algorithms})

add_subdirectory(api)
