# Translates the ways of naming GPUs into a value for CMAKE_CUDA_ARCHITECTURES.

# Sets `result` from `names`: sm_90, 90, 9.0 or Hopper, separated by spaces, commas or semicolons.
# Each gets machine code, and the newest also PTX, which later GPUs compile when they load it.
function(tephra_gpu_architectures result names)
  set(family_turing 75)
  set(family_ampere 80 86)
  set(family_ada 89)
  set(family_hopper 90)
  set(family_blackwell 100 120)

  string(REGEX MATCHALL "[^ ,;\n]+" names "${names}")
  set(numbers "")
  foreach(name IN LISTS names)
    string(TOLOWER "${name}" key)
    if(DEFINED family_${key})
      list(APPEND numbers ${family_${key}})
    elseif(key MATCHES "^(sm_)?([0-9]+)\\.?([0-9])$")
      list(APPEND numbers ${CMAKE_MATCH_2}${CMAKE_MATCH_3})
    else()
      message(FATAL_ERROR "Unknown GPU '${name}' in GPU_TARGET. Give sm_75 to sm_120, or "
                          "Turing, Ampere, Ada, Hopper or Blackwell.")
    endif()
  endforeach()
  if(NOT numbers)
    message(FATAL_ERROR "GPU_TARGET names no GPU.")
  endif()

  list(REMOVE_DUPLICATES numbers)
  list(SORT numbers COMPARE NATURAL)
  list(GET numbers 0 oldest)
  if(oldest LESS 75)
    message(FATAL_ERROR "sm_${oldest} is too old: set GPU_TARGET to sm_75 or later, or "
                        "MAGMA_ENABLE_CUDA to OFF.")
  endif()
  list(POP_BACK numbers newest)
  list(TRANSFORM numbers APPEND -real)
  set(${result} ${numbers} ${newest} PARENT_SCOPE)
endfunction()

# Sets `result` to the compute capabilities of this machine's GPUs, or to sm_90 if it has none.
function(tephra_local_gpus result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE found RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0 OR NOT found MATCHES "^[0-9.\n]+$")
    set(found sm_90)
  endif()
  set(${result} "${found}" PARENT_SCOPE)
endfunction()
