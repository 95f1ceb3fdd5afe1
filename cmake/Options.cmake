# How everything is compiled and where it lands. Every target links tephra_options.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug, RelWithDebInfo or MinSizeRel" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_program(CCACHE_PROGRAM ccache)
foreach(language C CXX CUDA HIP)
  if(CCACHE_PROGRAM AND NOT DEFINED CMAKE_${language}_COMPILER_LAUNCHER)
    # Without this setting, ccache keeps nothing that uses a precompiled header.
    set(settings CCACHE_SLOPPINESS=pch_defines,time_macros)
    if(language STREQUAL HIP)
      # Clang compresses even the preprocessed source, so ccache finds no headers in it to watch.
      set(settings CCACHE_NODIRECT=1)
    endif()
    set(CMAKE_${language}_COMPILER_LAUNCHER env ${settings} ${CCACHE_PROGRAM})
  endif()
endforeach()

# Precompiles for `target` the standard headers that most files include, and any others given.
# Reading them anew would take half of the time of compiling a typical file.
function(tephra_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <cmath> <functional> <memory> <optional> <stdexcept> <string> <vector>
    ${ARGN})
endfunction()

# bin/ and lib/ can be moved together, from the build tree as from an installation. DT_RUNPATH
# yields to LD_LIBRARY_PATH, which is how the tests swap in the kernel emulator.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
list(PREPEND CMAKE_INSTALL_RPATH "$ORIGIN" "$ORIGIN/../lib")
add_link_options(LINKER:--enable-new-dtags)
# dlclose leaves the libraries loaded. Their pools would leak, and OpenMP's threads lose their code.
string(APPEND CMAKE_SHARED_LINKER_FLAGS " -Wl,-z,nodelete")

set(MAGMA_HAVE_CUDA ${MAGMA_ENABLE_CUDA})
set(MAGMA_HAVE_HIP ${MAGMA_ENABLE_HIP})
set(TEPHRA_ILP64 ${MAGMA_ILP64})
configure_file(include/magma_config.h.in include/magma_config.h)

add_library(tephra_options INTERFACE)
target_compile_features(tephra_options INTERFACE cxx_std_20)
if(MAGMA_ILP64)
  target_compile_definitions(tephra_options INTERFACE MAGMA_ILP64)
endif()
target_include_directories(tephra_options INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)
if(MAGMA_ENABLE_CUDA)
  target_include_directories(tephra_options SYSTEM INTERFACE ${CUDAToolkit_INCLUDE_DIRS})
elseif(MAGMA_ENABLE_HIP)
  target_include_directories(tephra_options SYSTEM INTERFACE ${HIP_INCLUDE_DIR})
  target_compile_definitions(tephra_options INTERFACE TEPHRA_HIP)
endif()

set(cxx_options -fvisibility=hidden -fvisibility-inlines-hidden
  -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough)
set(cuda_options -Xcompiler=-fvisibility=hidden,-fvisibility-inlines-hidden,-Wall,-Wextra)
if(MAGMA_WERROR)
  list(APPEND cxx_options -Werror)
  list(APPEND cuda_options -Werror=all-warnings -Xcompiler=-Werror)
endif()
target_compile_options(tephra_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX,HIP>:${cxx_options}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_options}>")
