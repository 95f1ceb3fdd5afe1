# The tuner gives the algorithms tables of its own, and so links a copy of them. The unit tests link
# its parts too.
add_library(tephra_tuner OBJECT
  campaign.cpp check.cpp knobs.cpp model.cpp options.cpp residual.cpp routines.cpp search.cpp
  workload.cpp)
target_link_libraries(tephra_tuner PUBLIC tephra_options)
target_compile_options(tephra_tuner PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(residual.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)
tephra_precompile(tephra_tuner)

add_executable(magma-tune main.cpp)
target_compile_options(magma-tune PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(magma-tune PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(magma-tune PRIVATE tephra_tuner OpenMP::OpenMP_CXX)
if(BUILD_SHARED_LIBS)
  target_link_libraries(magma-tune PRIVATE tephra_algorithms)
else()
  target_link_libraries(magma-tune PRIVATE magma)
  tephra_link_script(magma-tune -T ${PROJECT_SOURCE_DIR}/cmake/fatbin_last.ld)
endif()
install(TARGETS magma-tune DESTINATION bin)
