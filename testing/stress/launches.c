/* Preloaded, this prints the kernels that the library has, and each launch of one. Unlike CUPTI, it
 * works under compute-sanitizer. NVIDIA's libraries carry their own runtime, and so are not seen.
 */
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

/* Defines `next` as the function that this one hides. */
#define FIND_NEXT(function)            \
  __typeof__(&(function)) next = NULL; \
  *(void**)&next = dlsym(RTLD_NEXT, #function)

/* The standard output as it was at the start, since some tests capture it. */
static int output = -1;

#pragma GCC visibility push(default)

// NOLINTNEXTLINE(bugprone-reserved-identifier): nvcc calls it for each kernel, before main.
void __cudaRegisterFunction(void** module, const char* kernel, char* symbol, const char* name,
                            int limit, uint3* thread, uint3* block, dim3* threads, dim3* blocks,
                            int* warp) {
  if (output < 0) {
    output = dup(STDOUT_FILENO);
  }
  dprintf(output, "kernel %p %s\n", (const void*)kernel, name);
  FIND_NEXT(__cudaRegisterFunction);
  next(module, kernel, symbol, name, limit, thread, block, threads, blocks, warp);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* func, void** args) {
  FIND_NEXT(cudaLaunchKernelExC);
  const cudaError_t status = next(config, func, args);
  if (status == cudaSuccess) {
    dprintf(output, "launch %p %zu\n", func, (size_t)config->gridDim.x * config->blockDim.x);
  }
  return status;
}

#pragma GCC visibility pop
