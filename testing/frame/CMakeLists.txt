# Test matrices and error measures. They know nothing of the library that they judge.
add_library(tephra_check STATIC generate.cpp lapack.cpp qr_check.cpp recipe.cpp)
target_link_libraries(tephra_check PUBLIC tephra_options LAPACK::LAPACK)
