file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB cuda_sources CONFIGURE_DEPENDS cuda_*.cpp)
list(FILTER sources EXCLUDE REGEX "/cuda_[^/]*$")
tephra_add_light_tests(${sources} CUDA_SOURCES ${cuda_sources})
