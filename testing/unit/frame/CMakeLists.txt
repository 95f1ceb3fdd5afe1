target_sources(tephra_tests PRIVATE
  check_test.cpp frame_test.cpp matrix_market_test.cpp npy_test.cpp)
target_link_libraries(tephra_tests PRIVATE tephra_frame)

include(testers.cmake)

tephra_end_of_tests()
