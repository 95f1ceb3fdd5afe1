// All that a kernel knows of the machine. cuda.hpp, hip.hpp and emulated.hpp each define:
//
//   launch(queue, grid, kernel)   Runs `kernel()` in every thread. A kernel is a struct of its
//                                 arguments, with `max_threads` a block and `min_blocks`, the
//                                 number of such blocks that one multiprocessor must hold.
//   thread_index(), block_size(), block_index(), shared_memory()
//   sync_warp(), sync_block(), sync_cluster()   Barriers, which also order memory.
//   Inbox                         In shared memory, for messages between the blocks of a cluster.
//                                 One thread open()s it before a sync_cluster(). Then send(),
//                                 below, writes to another block, and all threads of each block
//                                 receive(bytes, i): they wait for the whole of its i-th delivery.
//   shuffle_word, shuffle_word_xor, any         Collectives. All 32 lanes take part.
//   copy_bytes_async, wait_copies Aligned copies to shared memory; a thread waits for its own,
//                                 and with them for all that it has loaded since.
//   in_global_memory(pointer)     A promise that spares the hardware a look at the address.
//   afresh(integer)               The same value, but the compiler works out anew what follows
//                                 from it, rather than keep that in registers.
//   estimate_reciprocal, estimate_rsqrt         To 20 bits, of a normal number.
//   tensor_mma                    Where `has_fp64_tensor_cores`; see mma.hpp.
//
// This file builds the typed forms on them.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"

#if defined(__CUDACC__)
#include "magmablas/simt/cuda.hpp"
#elif !defined(__HIP__)  // hip.hpp is already there.
#include "magmablas/simt/emulated.hpp"
#endif

namespace tephra::simt {

TEPHRA_DEVICE int lane_index() {
  return thread_index() & (warp_size - 1);
}

TEPHRA_DEVICE int warp_index() {
  return static_cast<int>(static_cast<unsigned>(thread_index()) / warp_size);
}

/// The block's shared memory, which is aligned to 16 bytes, as one object.
template <class Storage>
TEPHRA_DEVICE Storage& shared() {
  return *static_cast<Storage*>(shared_memory());
}

/// Writes `value` to the twin of the shared `place` in block `rank`, as part of a delivery.
template <Scalar T>
TEPHRA_DEVICE void send(Inbox& inbox, int rank, T& place, T value) {
  if constexpr (is_complex<T>) {
    inbox.send_word(rank, place.re, value.re);
    inbox.send_word(rank, place.im, value.im);
  } else {
    inbox.send_word(rank, place, value);
  }
}

/// Matrix `b` of a batch.
template <class T>
TEPHRA_DEVICE Matrix<T> resolve(const Batch<T>& batch, Index b) {
  Matrix<T> matrix = batch[b];
  matrix.data = in_global_memory(matrix.data);
  return matrix;
}

/// Calls `body(std::integral_constant<int, i>)` for i = 0 .. N - 1, so that it can index registers
/// and bound its loops by i.
template <int N, int First = 0, class Body>
TEPHRA_DEVICE void static_for(Body&& body) {
  if constexpr (First < N) {
    body(std::integral_constant<int, First>{});
    static_for<N, First + 1>(std::forward<Body>(body));
  }
}

/// The `value` of lane `lane`.
template <Scalar T>
TEPHRA_DEVICE T shuffle(T value, int lane) {
  if constexpr (is_complex<T>) {
    return {shuffle_word(value.re, lane), shuffle_word(value.im, lane)};
  } else {
    return shuffle_word(value, lane);
  }
}

/// The `global` pointer of lane `lane`.
template <class T>
TEPHRA_DEVICE T* shuffle_pointer(T* global, int lane) {
  const std::uintptr_t address = shuffle_word(reinterpret_cast<std::uintptr_t>(global), lane);
  return in_global_memory(reinterpret_cast<T*>(address));  // NOLINT(performance-no-int-to-ptr)
}

/// As for an integer: the compiler keeps the `global` address itself, and not what it came from.
template <class T>
TEPHRA_DEVICE T* afresh(T* global) {
  const Index address = afresh(reinterpret_cast<Index>(global));
  return in_global_memory(reinterpret_cast<T*>(address));  // NOLINT(performance-no-int-to-ptr)
}

/// The `value` of the lane whose index differs from this one's by the bits of `mask`.
template <Scalar T>
TEPHRA_DEVICE T shuffle_xor(T value, int mask) {
  if constexpr (is_complex<T>) {
    return {shuffle_word_xor(value.re, mask), shuffle_word_xor(value.im, mask)};
  } else {
    return shuffle_word_xor(value, mask);
  }
}

/// As many scalars as one 16-byte access moves.
template <Scalar T>
inline constexpr int vector_length = 16 / sizeof(T);

/// `N` neighbours in memory that move in one access, or in as few as the hardware allows.
template <Scalar T, int N>
struct alignas(N * sizeof(T) < 16 ? N * sizeof(T) : 16) Pack {
  T at[N];
};

template <class Object>
TEPHRA_DEVICE bool is_aligned_for(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % alignof(Object) == 0;
}

/// Starts to copy one scalar from global to shared memory.
template <Scalar T>
TEPHRA_DEVICE void copy_async(T& shared, const T& global) {
  if constexpr (is_complex<T>) {
    copy_async(shared.re, global.re);
    copy_async(shared.im, global.im);
  } else {
    copy_bytes_async<sizeof(T)>(&shared, &global);
  }
}

}  // namespace tephra::simt
