target_sources(tephra_runtime PRIVATE
  runtime/backend.cpp
  runtime/device.cpp
  runtime/host/host_backend.cpp
  runtime/queue.cpp
  runtime/side_queue.cpp
  runtime/workspace.cpp
  vendor/lapack.cpp
  vendor/lapack_threads.cpp
  vendor/symbol.cpp)

if(MAGMA_ENABLE_CUDA)
  target_sources(magma_device PRIVATE
    runtime/cuda/check.cpp
    runtime/cuda/cuda_backend.cpp
    runtime/cuda/handles.cpp
    runtime/cuda/limits.cpp
    runtime/cuda/scratch_pool.cpp
    runtime/cuda/side_streams.cpp)
else()
  target_sources(magma_device PRIVATE runtime/no_accelerator.cpp)
endif()
