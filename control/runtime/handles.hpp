// The back end's own objects, opaque so that nothing above it needs a vendor's headers.
#pragma once

namespace tephra {

using Stream = void*;
using Event = void*;
using Handle = void*;

/// The vendor library that a Handle belongs to: cuBLAS, cuSPARSE or cuSOLVER on CUDA.
enum class Library : char { blas, sparse, solver };

}  // namespace tephra
