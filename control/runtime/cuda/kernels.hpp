// What the host must know and say about compiled kernels.
#pragma once

#include <cstddef>

namespace tephra::cuda {

/// The architecture, such as 800, that the kernels running on `device` were compiled for. It is
/// older than the card's own `arch` if the driver has to translate them.
int kernels_arch(int device, int arch);

/// Lets `kernel` have `bytes` of dynamic shared memory on the current device.
void allow_shared_memory(const void* kernel, std::size_t bytes);

}  // namespace tephra::cuda
