// cuBLAS's batched LU routines, as rivals to time. They take only square matrices.
#pragma once

#include "testing/frame/vendor.hpp"

namespace tephra::testing::vendor {

/// Device arrays. The pivots of one matrix follow those of another, and are null without
/// interchanges. X is n by nrhs, with A's leading dimension.
template <Scalar T>
struct Systems {
  magma_int_t n;
  magma_int_t ld;
  magma_int_t count;
  CScalar<T>** A;
  Info* pivots;
  CScalar<T>** X = nullptr;
  magma_int_t nrhs = 0;
};

enum class LuJob : char { getrf, gesv, getri };

/// The one way to do the job, or none if there is nothing to do or no cuBLAS.
template <Scalar T>
std::vector<Routine> lu(LuJob job, const Systems<T>& systems, magma_queue_t queue);

}  // namespace tephra::testing::vendor
