// Pointer arrays.
#include "magmablas/auxiliary/pointers.hpp"

#include <array>

#include "src/api/boundary.hpp"
#include "src/api/on_queue.hpp"

namespace tephra::api {
namespace {

// @header magma_?batched.h

/// Sets output_array[i] to input + i * batch_offset + row + column * lda, for i under batchCount,
/// in the order of the queue. Waits only if output_array is in host memory.
/// @api magma_?set_pointer
template <class T>
void set_pointer(T** output_array, T* input, magma_int_t lda, magma_int_t row, magma_int_t column,
                 magma_int_t batch_offset, magma_int_t batchCount, magma_queue_t queue) {
  require(output_array != nullptr || batchCount <= 0, "output_array");
  require(batchCount >= 0, "batchCount");
  if (batchCount == 0) {
    return;
  }
  OnQueue on(queue);
  const bool wait = must_wait_for(*on, std::array{CallerArray{output_array, "output_array"}});
  set_pointers(*on, output_array, input + row + Index{column} * lda, batch_offset, batchCount);
  if (wait) {
    on->sync();
  }
}

// @header magma_runtime.h

/// Sets output_array[i] to input + i * batchSize + row + column * lda, for i under batchCount, in
/// the order of the queue. Waits only if output_array is in host memory.
/// @api magma_iset_pointer
void iset_pointer(magma_int_t** output_array, magma_int_t* input, magma_int_t lda, magma_int_t row,
                  magma_int_t column, magma_int_t batchSize, magma_int_t batchCount,
                  magma_queue_t queue) {
  set_pointer(output_array, input, lda, row, column, batchSize, batchCount, queue);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/pointers.inc"
