tephra_add_light_tests(any_table_test.cpp random_table.cpp tables_test.cpp)
target_link_libraries(tephra_tests PRIVATE tephra_tuner)

# The program carries the stored file, so that it runs away from the sources.
file(READ version1.table version1)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS version1.table)
file(CONFIGURE OUTPUT version1.cpp @ONLY CONTENT [[
#include "testing/unit/tuning/random_table.hpp"
const char* const tephra::test::version1_text = R"table(@version1@)table";
]])
target_sources(tephra_light_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/version1.cpp)
