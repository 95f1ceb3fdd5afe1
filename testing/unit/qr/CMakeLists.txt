tephra_add_light_tests(qr SOURCES hard_inputs_test.cpp matrices.cpp planning_test.cpp routes.cpp
  q_test.cpp shapes_test.cpp variants_test.cpp)
target_sources(tephra_tests PRIVATE trial.cpp)
target_link_libraries(tephra_tests PRIVATE tephra_check)
