# Runs COMMAND, with the settings ENVIRONMENT, and requires the exit status STATUS and a match of
# PATTERN in STREAM: stdout, or both streams if it is not set. Skips if the file NEEDS is absent.
if(NEEDS AND NOT EXISTS ${NEEDS})
  message("Skipped, for want of ${NEEDS}")
  return()
endif()

if(STREAM STREQUAL stdout)
  set(errors unused)
else()
  set(errors output)
endif()
execute_process(COMMAND ${CMAKE_COMMAND} -E env ${ENVIRONMENT} ${COMMAND}
                RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE ${errors})
if(NOT status STREQUAL STATUS OR NOT output MATCHES "${PATTERN}")
  message(FATAL_ERROR
    "Expected status ${STATUS} and '${PATTERN}', but got status ${status} and:\n${output}")
endif()
