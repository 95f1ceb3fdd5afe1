# What tools/apigen derives from a library's entry points.

add_custom_target(headers)

# Makes `target` write into `folder` the glue for the given files of the current directory, and
# makes `headers` regenerate their public headers. magma_xerbla names the arguments of the entry
# points in these files, and in any after NAMING.
function(tephra_generate_api target folder)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" NAMING)
  set(sources ${ARG_UNPARSED_ARGUMENTS})
  list(TRANSFORM sources REPLACE "(.*)\\.cpp" "${folder}/forwarders/\\1.inc"
       OUTPUT_VARIABLE forwarders)
  set(generator_sources __main__.py model.py memory.py parse.py emit.py)
  list(TRANSFORM generator_sources PREPEND ${PROJECT_SOURCE_DIR}/tools/apigen/)
  set(apigen ${Python3_EXECUTABLE} -B ${PROJECT_SOURCE_DIR}/tools/apigen)

  # The generator leaves unchanged files alone, so that one edit does not rebuild every entry point.
  add_custom_command(
    OUTPUT ${folder}/stamp
    BYPRODUCTS ${forwarders} ${folder}/signatures.cpp ${folder}/exports.map
    COMMAND ${apigen} glue ${folder} ${sources} --naming ${ARG_NAMING}
    COMMAND ${CMAKE_COMMAND} -E touch ${folder}/stamp
    DEPENDS ${sources} ${ARG_NAMING} ${generator_sources}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Generating the C forwarders"
    VERBATIM)
  add_custom_target(${target} DEPENDS ${folder}/stamp)

  add_custom_target(${target}_headers
    COMMAND ${apigen} headers ${PROJECT_SOURCE_DIR}/include ${sources}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Regenerating the public headers"
    VERBATIM)
  add_dependencies(headers ${target}_headers)
endfunction()
