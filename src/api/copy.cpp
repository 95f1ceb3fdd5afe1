// Copies. "set" goes from the host to a device, "get" comes back, and "copy" goes between device
// arrays. Each runs in the order of its queue. Strides are positive, and leading dimensions at
// least m, both in elements of `elemSize` bytes. The plain forms wait for the queue. The "async"
// forms do not, though CUDA itself may wait when the host array is not pinned.
// @header magma_runtime.h
#include <string_view>

#include "control/runtime/backend.hpp"
#include "src/api/boundary.hpp"
#include "src/api/on_queue.hpp"

namespace tephra::api {
namespace {

enum class Then : char { go_on, wait };

/// One end of a copy, with the names of its two parameters.
template <class Void>
struct End {
  Void* data;
  std::string_view data_name;
  magma_int_t stride;
  std::string_view stride_name;

  void check(bool used, magma_int_t least_stride) const {
    require(data != nullptr || !used, data_name);
    require(stride >= least_stride, stride_name);
  }
};

void transfer_matrix(magma_int_t m, magma_int_t n, magma_int_t element_size, End<const void> from,
                     End<void> to, magma_queue_t queue, Then then) {
  const bool used = m > 0 && n > 0;
  require(m >= 0, "m");
  require(n >= 0, "n");
  require(element_size > 0, "elemSize");
  from.check(used, m);
  to.check(used, m);

  const auto bytes = [&](magma_int_t elements) {
    return static_cast<size_t>(elements) * static_cast<size_t>(element_size);
  };
  OnQueue on(queue);
  if (used) {
    backend().copy({.to = to.data,
                    .to_pitch = bytes(to.stride),
                    .from = from.data,
                    .from_pitch = bytes(from.stride),
                    .run_bytes = bytes(m),
                    .runs = static_cast<size_t>(n)},
                   on->stream());
  }
  if (then == Then::wait) {
    on->sync();
  }
}

/// A strided vector is a matrix of one row.
void transfer_vector(magma_int_t n, magma_int_t element_size, End<const void> from, End<void> to,
                     magma_queue_t queue, Then then) {
  transfer_matrix(1, n, element_size, from, to, queue, then);
}

/// magma_setvector: copies n elements from the host to the device, and waits.
/// @api magma_setvector_internal
void setvector(magma_int_t n, magma_int_t elemSize, const void* hx_src, magma_int_t incx,
               magma_ptr dy_dst, magma_int_t incy, magma_queue_t queue, CallSite /*caller*/) {
  transfer_vector(n, elemSize, {hx_src, "hx_src", incx, "incx"}, {dy_dst, "dy_dst", incy, "incy"},
                  queue, Then::wait);
}

/// magma_setvector_async: copies n elements from the host to the device, without waiting.
/// @api magma_setvector_async_internal
void setvector_async(magma_int_t n, magma_int_t elemSize, const void* hx_src, magma_int_t incx,
                     magma_ptr dy_dst, magma_int_t incy, magma_queue_t queue, CallSite /*caller*/) {
  transfer_vector(n, elemSize, {hx_src, "hx_src", incx, "incx"}, {dy_dst, "dy_dst", incy, "incy"},
                  queue, Then::go_on);
}

/// magma_getvector: copies n elements from the device to the host, and waits.
/// @api magma_getvector_internal
void getvector(magma_int_t n, magma_int_t elemSize, magma_const_ptr dx_src, magma_int_t incx,
               void* hy_dst, magma_int_t incy, magma_queue_t queue, CallSite /*caller*/) {
  transfer_vector(n, elemSize, {dx_src, "dx_src", incx, "incx"}, {hy_dst, "hy_dst", incy, "incy"},
                  queue, Then::wait);
}

/// magma_getvector_async: copies n elements from the device to the host, without waiting.
/// @api magma_getvector_async_internal
void getvector_async(magma_int_t n, magma_int_t elemSize, magma_const_ptr dx_src, magma_int_t incx,
                     void* hy_dst, magma_int_t incy, magma_queue_t queue, CallSite /*caller*/) {
  transfer_vector(n, elemSize, {dx_src, "dx_src", incx, "incx"}, {hy_dst, "hy_dst", incy, "incy"},
                  queue, Then::go_on);
}

/// magma_copyvector: copies n elements between device arrays, and waits.
/// @api magma_copyvector_internal
void copyvector(magma_int_t n, magma_int_t elemSize, magma_const_ptr dx_src, magma_int_t incx,
                magma_ptr dy_dst, magma_int_t incy, magma_queue_t queue, CallSite /*caller*/) {
  transfer_vector(n, elemSize, {dx_src, "dx_src", incx, "incx"}, {dy_dst, "dy_dst", incy, "incy"},
                  queue, Then::wait);
}

/// magma_copyvector_async: copies n elements between device arrays, without waiting.
/// @api magma_copyvector_async_internal
void copyvector_async(magma_int_t n, magma_int_t elemSize, magma_const_ptr dx_src, magma_int_t incx,
                      magma_ptr dy_dst, magma_int_t incy, magma_queue_t queue,
                      CallSite /*caller*/) {
  transfer_vector(n, elemSize, {dx_src, "dx_src", incx, "incx"}, {dy_dst, "dy_dst", incy, "incy"},
                  queue, Then::go_on);
}

/// magma_setmatrix: copies an m by n matrix from the host to the device, and waits.
/// @api magma_setmatrix_internal
void setmatrix(magma_int_t m, magma_int_t n, magma_int_t elemSize, const void* hA_src,
               magma_int_t lda, magma_ptr dB_dst, magma_int_t lddb, magma_queue_t queue,
               CallSite /*caller*/) {
  transfer_matrix(m, n, elemSize, {hA_src, "hA_src", lda, "lda"}, {dB_dst, "dB_dst", lddb, "lddb"},
                  queue, Then::wait);
}

/// magma_setmatrix_async: copies an m by n matrix from the host to the device, without waiting.
/// @api magma_setmatrix_async_internal
void setmatrix_async(magma_int_t m, magma_int_t n, magma_int_t elemSize, const void* hA_src,
                     magma_int_t lda, magma_ptr dB_dst, magma_int_t lddb, magma_queue_t queue,
                     CallSite /*caller*/) {
  transfer_matrix(m, n, elemSize, {hA_src, "hA_src", lda, "lda"}, {dB_dst, "dB_dst", lddb, "lddb"},
                  queue, Then::go_on);
}

/// magma_getmatrix: copies an m by n matrix from the device to the host, and waits.
/// @api magma_getmatrix_internal
void getmatrix(magma_int_t m, magma_int_t n, magma_int_t elemSize, magma_const_ptr dA_src,
               magma_int_t ldda, void* hB_dst, magma_int_t ldb, magma_queue_t queue,
               CallSite /*caller*/) {
  transfer_matrix(m, n, elemSize, {dA_src, "dA_src", ldda, "ldda"}, {hB_dst, "hB_dst", ldb, "ldb"},
                  queue, Then::wait);
}

/// magma_getmatrix_async: copies an m by n matrix from the device to the host, without waiting.
/// @api magma_getmatrix_async_internal
void getmatrix_async(magma_int_t m, magma_int_t n, magma_int_t elemSize, magma_const_ptr dA_src,
                     magma_int_t ldda, void* hB_dst, magma_int_t ldb, magma_queue_t queue,
                     CallSite /*caller*/) {
  transfer_matrix(m, n, elemSize, {dA_src, "dA_src", ldda, "ldda"}, {hB_dst, "hB_dst", ldb, "ldb"},
                  queue, Then::go_on);
}

/// magma_copymatrix: copies an m by n matrix between device arrays, and waits.
/// @api magma_copymatrix_internal
void copymatrix(magma_int_t m, magma_int_t n, magma_int_t elemSize, magma_const_ptr dA_src,
                magma_int_t ldda, magma_ptr dB_dst, magma_int_t lddb, magma_queue_t queue,
                CallSite /*caller*/) {
  transfer_matrix(m, n, elemSize, {dA_src, "dA_src", ldda, "ldda"},
                  {dB_dst, "dB_dst", lddb, "lddb"}, queue, Then::wait);
}

/// magma_copymatrix_async: copies an m by n matrix between device arrays, without waiting.
/// @api magma_copymatrix_async_internal
void copymatrix_async(magma_int_t m, magma_int_t n, magma_int_t elemSize, magma_const_ptr dA_src,
                      magma_int_t ldda, magma_ptr dB_dst, magma_int_t lddb, magma_queue_t queue,
                      CallSite /*caller*/) {
  transfer_matrix(m, n, elemSize, {dA_src, "dA_src", ldda, "ldda"},
                  {dB_dst, "dB_dst", lddb, "lddb"}, queue, Then::go_on);
}

}  // namespace
}  // namespace tephra::api

#include "forwarders/copy.inc"
