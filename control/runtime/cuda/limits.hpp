// Reads a GPU's limits.
#pragma once

#include <cuda_runtime_api.h>

#include <string>

#include "control/runtime/device.hpp"

namespace tephra::cuda {

int attribute(cudaDeviceAttr which, int device);

/// Takes milliseconds, so callers keep the result. Its name points into `name`.
DeviceLimits read_limits(int device, std::string& name);

}  // namespace tephra::cuda
