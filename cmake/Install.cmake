# A relocatable tree. Clients look in lib/, never in lib64/, so the folders are not configurable.

install(TARGETS magma magma_device LIBRARY DESTINATION lib)
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ DESTINATION include
        FILES_MATCHING PATTERN "*.h")
install(FILES LICENSE DESTINATION share/doc/tephra)

install(DIRECTORY tools/magma_audit DESTINATION share/tephra FILES_MATCHING PATTERN "*.py"
        PATTERN __pycache__ EXCLUDE)
install(PROGRAMS tools/audit.py DESTINATION share/tephra)
file(CREATE_LINK ../share/tephra/audit.py ${PROJECT_BINARY_DIR}/magma-audit SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/magma-audit DESTINATION bin)

if(MAGMA_ENABLE_CUDA)
  # A standard folder must stay where the compiler has it, or #include_next breaks.
  set(toolkit_includes ${CUDAToolkit_INCLUDE_DIRS})
  list(REMOVE_ITEM toolkit_includes ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  list(TRANSFORM toolkit_includes PREPEND " -isystem" OUTPUT_VARIABLE pc_cuda_cflags)
  list(JOIN pc_cuda_cflags "" pc_cuda_cflags)
  set(pc_cuda_libs " -L${CUDAToolkit_LIBRARY_DIR} -lcublas -lcusparse -lcudart")
endif()
configure_file(cmake/magma.pc.in magma.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/magma.pc DESTINATION lib/pkgconfig)
